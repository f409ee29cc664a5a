"$GYRE" -e '
fs.write(fs.openSync("large", "w"), Buffer.alloc(1e8), () => {});
const log = fs.openSync("log", "a");
for (let i = 0; i < 200; i++) fs.write(log, "line\n", () => {});
fs.mkdir("made", () => {});
process.exit();'
wc -c <large
wc -l <log
ls -d made
#> 100000000
#> 200
#> made
