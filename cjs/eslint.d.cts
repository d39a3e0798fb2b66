import type { Plugin } from "../dist/types/eslint/index.js" with { "resolution-mode": "import" };

declare const plugin: Plugin;
export = plugin;
