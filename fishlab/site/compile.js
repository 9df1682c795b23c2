// Run by Node in the folder that `payloads.py` lays out. Only Pyodide can write its own bytecode.

const { process } = /** @type {any} */ (globalThis);
const { loadPyodide } = await import(new URL("pyodide.mjs", import.meta.url).href);

// With a fixed hash seed, the same sources give the same bytes, and visitors keep their copies.
// Without columns for its tracebacks, bytecode is much smaller.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/build", process.cwd());
pyodide.mountNodeFS("/app", "app");
try {
  pyodide.runPython(`
    import sys
    sys.dont_write_bytecode = True
    sys.path += ["/app", "/build/libraries"]
    from fishlab.site.browser.compiling import pack
    pack()
  `);
} catch (error) {
  // Node would print a line of Pyodide's source, which is a megabyte long.
  console.error(String(error));
  process.exitCode = 1;
}

export {};
