// Starts Python in a module worker, from the files that runtime.py makes.

// Pyodide wants a list of the packages that it may fetch. It may fetch none.
const NO_PACKAGES = { info: { abi_version: "2026_0" }, packages: {} };
const STDLIB = "/lib/python3.14";
const ZIP_ENTRY = 0x04034b50;
const MOST_BYTES = 512 * 2 ** 20;

/** Takes the absolute URLs of the three folders, each with its last slash. Gives Pyodide, with the book importable. */
export async function startPython({ python, book, numbers }, aroundFetching = (fetch) => fetch()) {
  const [module, stdlib, packages, { loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    fetched(`${python}pyodide.asm.wasm`).then(compiled),
    fetched(`${python}stdlib.zip`).then(unzipped),
    fetched(`${book}book.zip`).then(unzipped),
    import(`${python}pyodide.js`),
    import(`${python}pyodide.asm.js`),
  ]);
  const pyodide = await withOwnFiles(module, (fail) =>
    loadPyodide({
      indexURL: python,
      packageBaseUrl: python,
      lockFileContents: NO_PACKAGES,
      createPyodideModule,
      env: { PYTHONPATH: STDLIB },
      fsInit(FS, { sitePackages }) {
        try {
          write(FS, STDLIB, stdlib);
          write(FS, sitePackages, packages);
        } catch (error) {
          fail(error);
        }
      },
    }),
  );
  pyodide.pyimport("on_demand").install((file) => aroundFetching(() => fetchedNow(numbers + file)));
  return pyodide;
}

// Code that fills the memory gets a MemoryError, before a phone closes the whole page.
export function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + Number(pages) * 2 ** 16 > MOST_BYTES) throw new RangeError("out of memory");
    return grow.call(this, pages);
  };
}

async function fetched(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status} ${response.statusText}`);
  return response;
}

// An import cannot await, but a worker may simply wait for a request.
function fetchedNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? request.response : undefined;
}

async function compiled(response) {
  const streams = response.headers.get("Content-Type") === "application/wasm";
  return streams ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

// Pyodide has no option that hands it its WebAssembly, or spares it a zip of the standard library. Left to itself it
// insists on the media type of the first, and if that fails it only warns, and waits for ever.
async function withOwnFiles(module, load) {
  const [{ fetch }, { instantiateStreaming }] = [globalThis, WebAssembly];
  const replaced = /\/(pyodide\.asm\.wasm|python_stdlib\.zip)$/;
  try {
    return await new Promise((resolve, reject) => {
      globalThis.fetch = async (url, options) => (replaced.test(url) ? new Response() : fetch(url, options));
      WebAssembly.instantiateStreaming = (_, imports) =>
        WebAssembly.instantiate(module, imports).then((instance) => ({ instance, module }), reject);
      load(reject).then(resolve, reject);
    });
  } catch (error) {
    throw error instanceof Error ? error : new Error(error?.message ?? error); // Emscripten throws plain objects.
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

// Reads only what zipped_as_one writes: a deflated zip of one stored zip.
async function unzipped(response) {
  const [outer] = entries(await response.arrayBuffer());
  if (!outer) throw new Error(`${response.url} is not a zip`);
  const inner = new Response(outer.content).body.pipeThrough(new DecompressionStream("deflate-raw"));
  return [...entries(await new Response(inner).arrayBuffer())];
}

function* entries(buffer) {
  const [view, decoder] = [new DataView(buffer), new TextDecoder()];
  for (let at = 0; at + 30 < buffer.byteLength && view.getUint32(at, true) === ZIP_ENTRY; ) {
    const name = new Uint8Array(buffer, at + 30, view.getUint16(at + 26, true));
    const start = at + 30 + name.length + view.getUint16(at + 28, true);
    const content = new Uint8Array(buffer, start, view.getUint32(at + 18, true));
    yield { path: decoder.decode(name), content };
    at = start + content.length;
  }
}

function write(FS, root, files) {
  for (const folder of new Set(files.map(({ path }) => path.replace(/[^/]*$/, "")))) FS.mkdirTree(`${root}/${folder}`);
  for (const { path, content } of files) FS.writeFile(`${root}/${path}`, content, { canOwn: true });
}
