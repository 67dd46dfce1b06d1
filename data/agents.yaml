# Where each agent looks for skills. The ids and folders are those of Vercel's `skills` 1.7.4.
#
# project: its folder in a project. Those that read .agents/skills there get ~/.agents/skills with --global.
# home:    its own folder, whose presence shows that it is installed. Of several, the first that exists counts,
#          or else the first; one that starts with a variable counts only, and always, when that is set.
# global:  its folder of skills below `home`, if that is not `skills`; `none` if it has none.

universal: {project: .agents/skills, home: []}
adal: {project: .adal/skills, home: [~/.adal]}
aider-desk: {project: .aider-desk/skills, home: [~/.aider-desk]}
amp: {project: .agents/skills, home: [$XDG_CONFIG_HOME/amp, ~/.config/amp]}
antigravity: {project: .agents/skills, home: [~/.gemini/antigravity]}
antigravity-cli: {project: .agents/skills, home: [~/.gemini/antigravity-cli]}
astrbot: {project: data/skills, home: [~/.astrbot], global: data/skills}
augment: {project: .augment/skills, home: [~/.augment]}
autohand-code: {project: .autohand/skills, home: [$AUTOHAND_HOME, ~/.autohand]}
bob: {project: .bob/skills, home: [~/.bob]}
claude-code: {project: .claude/skills, home: [$CLAUDE_CONFIG_DIR, ~/.claude]}
cline: {project: .agents/skills, home: [~/.cline]}
codearts-agent: {project: .codeartsdoer/skills, home: [~/.codeartsdoer]}
codebuddy: {project: .codebuddy/skills, home: [~/.codebuddy]}
codemaker: {project: .codemaker/skills, home: [~/.codemaker]}
codestudio: {project: .codestudio/skills, home: [~/.codestudio]}
codex: {project: .agents/skills, home: [$CODEX_HOME, ~/.codex, /etc/codex]}
command-code: {project: .commandcode/skills, home: [~/.commandcode]}
continue: {project: .continue/skills, home: [~/.continue]}
cortex: {project: .cortex/skills, home: [~/.snowflake/cortex]}
crush: {project: .crush/skills, home: [~/.config/crush]}
cursor: {project: .agents/skills, home: [~/.cursor]}
deepagents: {project: .agents/skills, home: [~/.deepagents]}
devin: {project: .devin/skills, home: [$XDG_CONFIG_HOME/devin, ~/.config/devin]}
dexto: {project: .agents/skills, home: [~/.dexto]}
droid: {project: .agents/skills, home: [~/.factory]}
firebender: {project: .agents/skills, home: [~/.firebender]}
forgecode: {project: .forge/skills, home: [~/.forge]}
fx: {project: .agents/skills, home: [~/.fx]}
gemini-cli: {project: .agents/skills, home: [~/.gemini]}
github-copilot: {project: .agents/skills, home: [~/.copilot]}
goose: {project: .goose/skills, home: [$XDG_CONFIG_HOME/goose, ~/.config/goose]}
grok: {project: .grok/skills, home: [$GROK_HOME, ~/.grok]}
hermes-agent: {project: .hermes/skills, home: [$HERMES_HOME, ~/.hermes]}
iflow-cli: {project: .iflow/skills, home: [~/.iflow]}
inference-sh: {project: .inferencesh/skills, home: [~/.inferencesh]}
jazz: {project: .jazz/skills, home: [~/.jazz]}
junie: {project: .junie/skills, home: [~/.junie]}
kilo: {project: .agents/skills, home: [~/.kilo]}
kimchi: {project: .kimchi/skills, home: [~/.config/kimchi], global: harness/skills}
kimi-code-cli: {project: .agents/skills, home: [~/.kimi-code, ~/.kimi]}
kiro-cli: {project: .kiro/skills, home: [~/.kiro]}
kode: {project: .kode/skills, home: [~/.kode]}
lingma: {project: .lingma/skills, home: [~/.lingma]}
loaf: {project: .agents/skills, home: [~/.loaf]}
mcpjam: {project: .mcpjam/skills, home: [~/.mcpjam]}
minimax-code: {project: .minimax/skills, home: [~/.minimax]}
mistral-vibe: {project: .vibe/skills, home: [$VIBE_HOME, ~/.vibe]}
moxby: {project: .moxby/skills, home: [~/.moxby]}
mux: {project: .mux/skills, home: [~/.mux]}
neovate: {project: .neovate/skills, home: [~/.neovate]}
ona: {project: .ona/skills, home: [~/.ona]}
openclaw: {project: skills, home: [~/.openclaw, ~/.clawdbot, ~/.moltbot]}
opencode: {project: .agents/skills, home: [$XDG_CONFIG_HOME/opencode, ~/.config/opencode]}
openhands: {project: .openhands/skills, home: [~/.openhands]}
pi: {project: .agents/skills, home: [~/.pi/agent]}
pochi: {project: .pochi/skills, home: [~/.pochi]}
posit-assistant: {project: .posit/assistant/skills, home: [~/.posit/assistant]}
promptscript: {project: .agents/skills, home: [./.promptscript, ./promptscript.yaml], global: none}
qoder: {project: .qoder/skills, home: [~/.qoder]}
qoder-cn: {project: .qoder/skills, home: [~/.qoder-cn]}
qwen-code: {project: .qwen/skills, home: [~/.qwen]}
reasonix: {project: .reasonix/skills, home: [~/.reasonix]}
replit: {project: .agents/skills, home: [./.replit]}
roo: {project: .roo/skills, home: [~/.roo]}
rovodev: {project: .rovodev/skills, home: [~/.rovodev]}
sarvam-code: {project: .agents/skills, home: [$SARVAM_HOME, ~/.sarvam]}
tabnine-cli: {project: .tabnine/agent/skills, home: [~/.tabnine/agent]}
terramind: {project: .terramind/skills, home: [~/.terramind]}
tinycloud: {project: .tinycloud/skills, home: [~/.tinycloud]}
trae: {project: .trae/skills, home: [~/.trae]}
trae-cn: {project: .trae/skills, home: [~/.trae-cn]}
warp: {project: .agents/skills, home: [~/.warp]}
windsurf: {project: .windsurf/skills, home: [~/.codeium/windsurf]}
zcode: {project: .zcode/skills, home: [~/.zcode]}
zed: {project: .agents/skills, home: [$XDG_CONFIG_HOME/zed, ~/.config/zed]}
zencoder: {project: .zencoder/skills, home: [~/.zencoder]}
zenflow: {project: .zencoder/skills, home: [~/.zencoder]}
