// Run the self-check in Pyodide, from the project's root, with `pyodide` on NODE_PATH.
const fs = require("node:fs");

require("pyodide").loadPyodide().then((pyodide) => {
  const subpackages = ["_utils", "_linalg", "_regression", "_descent", "_serialization"];
  for (const directory of ["pure_lr", ...subpackages.map((name) => `pure_lr/${name}`)]) {
    pyodide.FS.mkdir(directory);
    for (const name of fs.readdirSync(directory).filter((name) => name.endsWith(".py"))) {
      pyodide.FS.writeFile(`${directory}/${name}`, fs.readFileSync(`${directory}/${name}`));
    }
  }
  pyodide.runPython("from pure_lr import selfcheck; selfcheck.main()");
}).catch((error) => {
  console.error(error.message);
  process.exit(1);
});
