mkfifo out ready
exec 5<>out
"$GYRE" -e '
process.on("SIGTERM", () => { fs.writeFileSync("heard", "heard\n"); process.exit(3); });
const hasRoom = process.stdout.write("x".repeat(1 << 20));
setImmediate(() => fs.writeFileSync("ready", `${hasRoom}\n`));' >out &
cat ready
kill -TERM $!
wait $!
echo "exit $?"
cat heard
#> false
#> exit 3
#> heard
