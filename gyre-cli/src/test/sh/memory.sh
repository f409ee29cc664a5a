# Node's limits are set in other ways, so this one is for Gyre alone.
GYRE_JAVA_OPTIONS=-XX:MaxRAM=512m "$GYRE" -e '
const all = Array.from({ length: 200 }, () => Buffer.alloc(1 << 20, 1));
console.log(all.length);'
truncate -s 200M large
for code in 'globalThis.all = []; for (;;) all.push(new Uint8Array(1e7))' \
  'globalThis.list = null; for (;;) list = { list }' \
  'fs.readFileSync("large")' \
  'const bomb = Buffer.concat(Array(200).fill(zlib.gzipSync(Buffer.alloc(1e6)))); zlib.gunzip(bomb, () => {})'; do
  GYRE_JAVA_OPTIONS=-Xmx96m "$GYRE" -e "$code" 2>err
  echo "$? $(cut -d. -f1 err)"
done
#> 200
#> 134 gyre: JavaScript heap out of memory
#> 134 gyre: JavaScript heap out of memory
#> 134 gyre: JavaScript heap out of memory
#> 134 gyre: JavaScript heap out of memory
