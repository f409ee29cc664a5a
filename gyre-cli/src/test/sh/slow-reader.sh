# Node drops what a pipe has not taken when it exits, and lets one stream overtake the other.
mkfifo go
"$GYRE" -e '
process.stdout.write("x".repeat(1 << 20) + "\n");
for (const n of [1, 2]) {
  console.log("out", n);
  console.error("err", n);
}
process.stdout.end("end\n");
setImmediate(() => {
  fs.writeFileSync("go", "");
  process.exit();
});' 2>&1 | { cat go; tail -n +2; }
"$GYRE" -e '
process.stdout.write("x".repeat(1 << 20), () => console.error("written"));
process.stdout.on("drain", () => console.error("drain"));
console.error(process.stdout.writableNeedDrain);
setImmediate(() => fs.writeFileSync("go", ""));' 2>told | { cat go; wc -c; }
cat told
#> out 1
#> err 1
#> out 2
#> err 2
#> end
#> 1048576
#> true
#> drain
#> written
