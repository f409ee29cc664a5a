printf 'first\nsecond\n' >in
"$GYRE" -e '
const kind = (fd) => ["File", "FIFO", "CharacterDevice"].find((name) => fs.fstatSync(fd)[`is${name}`]());
console.log(kind(0), fs.fstatSync(0).size, kind(1), kind(2), kind(7));
const part = Buffer.alloc(6);
fs.readSync(0, part, 0, 6, 6);
console.log(`${part}`, fs.readFileSync(7, "utf8"), fs.readFileSync(process.argv[1], "utf8"));
fs.writeSync(3, "three\n");
const fd = fs.openSync("in");
fs.unlinkSync("in");
console.log(fs.readFileSync(`/dev/fd/${fd}`).length, fs.fstatSync(fd).nlink);
' <(printf substituted) <in 2>/dev/null 3>out 7< <(printf seven) | cat
cat out
"$GYRE" -e 'console.log(fs.readFileSync(0).length)' <&-
#> File 13 FIFO CharacterDevice FIFO
#> second seven substituted
#> 13 0
#> three
#> 0

"$GYRE" -e 'console.log(1); console.error(2); process.exitCode = 42' >&- 2>&-
echo $?
#> 42
