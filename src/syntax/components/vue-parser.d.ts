/** The same parser as the package's entry point, without the megabyte of Babel that only compiling needs. */
declare module "@vue/compiler-core/dist/compiler-core.esm-bundler.js" {
  export * from "@vue/compiler-core";
}
