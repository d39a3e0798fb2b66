/** A library for writing tools. Most are imported for other things too, so `use` is what the import must name. */
interface Sdk {
  module: RegExp;
  use: RegExp;
}

const SDKS: readonly Sdk[] = [
  { module: /^@modelcontextprotocol\/(sdk\/server(\/(mcp|index)(\.js)?)?|server|ext-apps\/server)$/, use: /./ },
  { module: /^(fastmcp|mcp-framework|mcp-lite|mcp-handler|xmcp|tmcp|@rekog\/mcp-nest)$/, use: /MCP|Mcp|Tool/ },
  {
    module:
      /^(ai|langchain|llamaindex|genkit|@(langchain|mastra|openai|anthropic-ai|voltagent)\/(core|agents|sdk|claude-agent-sdk))(\/|$)/,
    use: /\b(tool|dynamicTool|createTool|betaZodTool|FunctionTool|\w*(Structured|Dynamic)Tool)\b/,
  },
];

const SCRIPT_IMPORT =
  /^[ \t]*(?:import\s+(?!type\b)([^;"']*?)\s*from\s*|const\s+([^;"'=]*)=\s*require\()["']([^"']+)["']/gm;
const GO_IMPORT = /"(github\.com\/(?:mark3labs\/mcp-go|modelcontextprotocol\/go-sdk|metoro-io\/mcp-golang))[^"]*"/;
/** A Go file imports the same package to build a result. */
const GO_USE = /\.(AddTools?|NewTool|RegisterTool)[([]|\.Tool\{/;

/** The tool SDK that a file imports, by its text alone. */
export function sdkImportedBy(text: string): string | undefined {
  const inGo = GO_IMPORT.exec(text)?.[1];
  if (inGo !== undefined && GO_USE.test(text)) return inGo;
  for (const [, imported, required, specifier = ""] of text.matchAll(SCRIPT_IMPORT)) {
    if (SDKS.some(({ module, use }) => module.test(specifier) && use.test(imported ?? required ?? "")))
      return specifier;
  }
  return undefined;
}
