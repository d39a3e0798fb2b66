// node --experimental-vm-modules load.js <cases.json>: prints what each case logs as it is loaded from its entry.
import fs from "node:fs";
import vm from "node:vm";

async function loadModules(files, entry, context) {
  const modules = new Map(
    Object.entries(files).map(([name, text]) => [`./${name}`, new vm.SourceTextModule(text, { context })]),
  );
  const module = modules.get(`./${entry}`);
  await module.link((specifier) => modules.get(specifier));
  await module.evaluate();
}

function loadCommonJs(files, entry, context) {
  const loaded = new Map();
  const require = (specifier) => {
    if (!loaded.has(specifier)) {
      loaded.set(specifier, {});
      const run = vm.compileFunction(files[specifier.slice(2)], ["require", "exports"], { parsingContext: context });
      run(require, loaded.get(specifier));
    }
    return loaded.get(specifier);
  };
  require(`./${entry}`);
}

const logs = [];
for (const { files, entry, commonJs } of JSON.parse(fs.readFileSync(process.argv[2], "utf8"))) {
  const log = [];
  const context = vm.createContext({ log: (...values) => log.push(values.map(String).join(" ")) });
  try {
    await (commonJs ? loadCommonJs : loadModules)(files, entry, context);
  } catch (error) {
    // Which of two faults comes first is no behaviour that anyone relies on.
    log.splice(0, Infinity, error.name === "SyntaxError" ? error.message : "throws");
  }
  logs.push(log);
}
console.log(JSON.stringify(logs));
