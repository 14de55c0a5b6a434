// Usage: node perfetto.js FOLDER TRACE SQL. Loads a trace into Perfetto's trace processor, whose files for the browser
// are in FOLDER, and prints the one value that the query gives.
const fs = require("fs");
const vm = require("vm");
const [folder, trace, sql] = process.argv.slice(2);

// Enough of a web worker.
const worker = { console: { log() {}, warn() {}, error() {}, assert() {} }, performance, TextDecoder, TextEncoder, crypto: require("crypto").webcrypto };
Object.assign(worker, { self: worker, importScripts() {}, location: { href: "" }, setTimeout });
worker.XMLHttpRequest = class {
  open() {}
  send() {
    this.response = fs.readFileSync(`${folder}/trace_processor.wasm`);
  }
};
vm.runInNewContext(fs.readFileSync(`${folder}/engine_bundle.js`, "utf8"), worker);
let replies = "";
const port = { postMessage: (bytes) => (replies += Buffer.from(bytes).toString()) };
worker.onmessage({ data: port });

// Enough of Protocol Buffers, for Perfetto's TraceProcessorRpc.
const varint = (n) => (n < 128 ? [n] : [(n % 128) + 128, ...varint(Math.floor(n / 128))]);
const field = (number, bytes) => Buffer.concat([Buffer.from([...varint(number * 8 + 2), ...varint(bytes.length)]), bytes]);
let sequence = 0;
function call(method, argument = Buffer.alloc(0)) {
  const message = field(1, Buffer.concat([Buffer.from([8, ...varint(sequence++), 16, method]), argument]));
  port.onmessage({ data: vm.runInContext("Uint8Array", worker).from(message) });
}

const [append, finish, query] = [1, 2, 3];
// The processor is ready only once its promises have run.
setTimeout(() => {
  call(append, field(101, fs.readFileSync(trace)));
  call(finish);
  call(query, field(103, field(1, Buffer.from(`SELECT char(171) || (${sql}) || char(187) AS value`))));
  const value = /«(.*)»/s.exec(replies);
  if (!value) throw new Error(replies);
  process.stdout.write(value[1]);
});
