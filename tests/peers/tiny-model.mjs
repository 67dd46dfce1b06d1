// Language models small enough to make in a test, as the files that Ollama imports.
//
// The Llama's one layer is all zeros, so each token alone decides the next. Its template ends with a cue, from
// which the weights lead through fixed phrases. Real Ollama thus tokenises, counts, streams and parses tool calls.
const width = 64;
const [end, answerCue, callCue] = ["<|end|>", "<|answer|>", "<|call|>"];

/** `tensors` is `{ name: { shape, values } }`. */
function safetensors(tensors) {
  const header = {};
  let offset = 0;
  for (const [name, { shape, values }] of Object.entries(tensors)) {
    header[name] = { dtype: "F32", shape, data_offsets: [offset, offset + values.byteLength] };
    offset += values.byteLength;
  }
  const text = Buffer.from(JSON.stringify(header));
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(text.length));
  return Buffer.concat([
    length,
    text,
    ...Object.values(tensors).map(({ values }) => Buffer.from(values.buffer)),
  ]);
}

function tensor(shape, valueAt = () => 0) {
  const length = shape.reduce((product, size) => product * size);
  const values = Float32Array.from({ length }, (_, index) =>
    valueAt(Math.floor(index / width), index % width),
  );
  return { shape, values };
}

/** The characters by which a byte-level tokenizer spells the 256 bytes. */
function byteTokens() {
  const isVisible = (byte) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
  let next = 256;
  return Array.from({ length: 256 }, (_, byte) => String.fromCodePoint(isVisible(byte) ? byte : next++));
}

function tokenizer(ordinary, added) {
  const vocab = Object.fromEntries(ordinary.map((token, id) => [token, id]));
  const describe = (content, index) => ({ id: ordinary.length + index, content, special: content === end });
  return JSON.stringify({
    added_tokens: added.map(describe),
    model: { type: "BPE", vocab, merges: ["Ā Ā"] },
  });
}

/** Every ordinary token shares the first dimension; each added one has its own. */
function llamaWeights(ordinaryCount, added, successors) {
  const size = ordinaryCount + added.length;
  const dimensionOf = (id) => Math.max(0, id - ordinaryCount + 1);
  const follows = (id, dimension) =>
    added[id - ordinaryCount] === (successors.get(added[dimension - 1]) ?? end);
  const ones = tensor([width], () => 1);
  const idle = ["q", "k", "v", "o"]
    .map((name) => `self_attn.${name}`)
    .concat("mlp.gate", "mlp.up", "mlp.down");
  return safetensors({
    "model.embed_tokens.weight": tensor([size, width], (id, dimension) => +(dimension === dimensionOf(id))),
    "model.layers.0.input_layernorm.weight": ones,
    "model.layers.0.post_attention_layernorm.weight": ones,
    ...Object.fromEntries(idle.map((name) => [`model.layers.0.${name}_proj.weight`, tensor([width, width])])),
    "model.norm.weight": ones,
    "lm_head.weight": tensor([size, width], (id, dimension) => (follows(id, dimension) ? 10 : 0)),
  });
}

const plainTemplate = `{{ range .Messages }}{{ .Role }}: {{ .Content }}
{{ end }}${answerCue}`;

// Ollama takes the text after `if .ToolCalls` for the mark of a call.
const toolTemplate = (cue) => `{{ range .Tools }}{{ . }}
{{ end }}{{ $role := "" }}{{ range .Messages }}{{ $role = .Role }}{{ .Role }}: {{ .Content }}
{{- if .ToolCalls }}<tool_call>{{ range .ToolCalls }}{{ .Function.Name }} {{ .Function.Arguments }}{{ end }}{{ end }}
{{ end }}{{ if and .Tools (ne $role "tool") }}${cue}{{ else }}${answerCue}{{ end }}`;

const layerSizes = {
  num_hidden_layers: 1,
  hidden_size: width,
  intermediate_size: width,
  num_attention_heads: 1,
};

/**
 * The files of a model that gives `answer`, a list of distinct phrases, or repeats it for ever if `endless`.
 * With `tools` its template takes them, and with `call` ({ name, input }) it first makes that call.
 * Each phrase is a token, as is each byte of the prompt, so a phrase of one byte would crash Ollama.
 */
export function tinyChatModel({
  answer,
  call,
  tools = Boolean(call),
  endless = false,
  contextLength = 65_536,
}) {
  const calling = call ? ["<tool_call>", JSON.stringify({ name: call.name, arguments: call.input })] : [];
  const chains = [
    [answerCue, ...answer, ...(endless ? [answer[0]] : [])],
    [callCue, ...calling],
  ];
  const successors = new Map(chains.flatMap((chain) => chain.slice(1).map((next, at) => [chain[at], next])));
  const ordinary = [...byteTokens(), "ĀĀ"];
  const added = [...new Set([end, ...chains.flat()])];
  const template = tools ? toolTemplate(call ? callCue : answerCue) : plainTemplate;
  return {
    // Several threads spin while they wait for each other, which on a busy machine takes minutes.
    Modelfile: `FROM .\nPARAMETER num_thread 1\nTEMPLATE """${template}"""\n`,
    "config.json": JSON.stringify({
      architectures: ["LlamaForCausalLM"],
      ...layerSizes,
      vocab_size: ordinary.length + added.length,
      max_position_embeddings: contextLength,
      rms_norm_eps: 1e-5,
    }),
    "tokenizer.json": tokenizer(ordinary, added),
    "tokenizer_config.json": JSON.stringify({ bos_token: end, eos_token: end, add_bos_token: false }),
    "model.safetensors": llamaWeights(ordinary.length, added, successors),
  };
}

/** The files of a model that Ollama lists as one for embeddings. It has too few weights to run. */
export function tinyEmbeddingModel() {
  const ordinary = byteTokens();
  return {
    Modelfile: "FROM .\n",
    "config.json": JSON.stringify({
      architectures: ["BertModel"],
      ...layerSizes,
      max_position_embeddings: 512,
    }),
    "modules.json": "[]",
    "tokenizer.json": tokenizer(ordinary, []),
    "model.safetensors": safetensors({
      "embeddings.word_embeddings.weight": tensor([ordinary.length, width]),
    }),
  };
}
