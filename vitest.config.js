import { defineConfig } from "vitest/config";

export default defineConfig({
  define: { VERSION: JSON.stringify("0.0.0"), BUILD_ID: JSON.stringify("test") },
  test: { include: ["test/**/*.test.js"], testTimeout: 120_000, hookTimeout: 600_000 },
});
