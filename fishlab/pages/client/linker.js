// Loads modules that came as text, since a widget is given one script and no folder to import from.

/**
 * Every screen on the page gets the same instances, so they share a module's variables.
 * @param {number} version @param {string} entry @param {Record<string, string>} sources By file name.
 * @returns {Promise<unknown>} The entry's default export.
 */
export async function link(version, entry, sources) {
  /** @type {Record<string, string>} */
  const addresses = (/** @type {any} */ (window)[`fishlab ${version}`] ??= {});

  /** @param {string} name @returns {string} */
  function addressOf(name) {
    const linked = () =>
      sources[name].replace(/^(import .* from )".*\/(.+)";$/gm, (_, start, file) => `${start}"${addressOf(file)}";`);
    return (addresses[name] ??= URL.createObjectURL(new Blob([linked()], { type: "text/javascript" })));
  }

  return (await import(addressOf(entry))).default;
}
