printf hello | "$GYRE" -e '
const back = new net.Socket({ fd: 3, readable: false });
back.on("close", () => {
  for (const fd of [3, 4]) try { new net.Socket({ fd }); } catch (error) { console.error(error.message); }
});
back.write(Buffer.alloc(1 << 22));
console.error(process.stdin instanceof net.Socket);
process.stdin.pipe(back);' 2>told 3> >(wc -c >count; : >over) 4</dev/null
until [[ -e over ]]; do sleep 0.05; done
cat count told
# Paused input is left for the next reader.
mkfifo go
{ cat go; echo kept; } | {
  "$GYRE" -e '
process.stdin.resume();
setImmediate(() => {
  process.stdin.pause();
  fs.writeFileSync("go", "");
  setTimeout(() => {}, 100);
});'
  cat
}
#> 4194309
#> true
#> Unsupported fd type: UNKNOWN
#> Unsupported fd type: FILE
#> kept
