# Types each argument and a Tab into an interactive zsh, and writes the lines that result to ~/completed.
zmodload zsh/zpty
cat >>~/.zshrc <<'SETTINGS'
record() { print -r -- "$BUFFER" >>~/completed; BUFFER=; zle accept-line }
announce() { print READY }
zle -N record
zle -N zle-line-init announce
bindkey -e '^T' record
SETTINGS

zpty shell "${(q)ZSH}" --no-globalrcs -i
for line in "$@"; do
  zpty -r shell seen '*READY*'
  zpty -w -n shell "$line"$'\t\C-T'
done
zpty -r shell seen '*READY*'
zpty -d shell
