import { defineConfig } from "vitest/config";

export default defineConfig({
  define: { VERSION: JSON.stringify("0.0.0"), BUILD_ID: JSON.stringify("test") },
  test: {
    // The main process only waits, so it needs no core of its own.
    maxWorkers: "100%",
    include: ["test/**/*.test.js"],
    testTimeout: 120_000,
    hookTimeout: 600_000,
  },
});
