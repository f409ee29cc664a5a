ulimit -c 0
mkfifo ready
"$GYRE" -e '
const names = ["SIGUSR2", "SIGQUIT", "SIGPIPE", "SIGCHLD", "SIGIOT", "SIGINT"];
const ready = () => fs.writeFileSync("ready", "");
for (const name of names) {
  process.once(name, (heard, number) => {
    console.log(heard, number);
    setImmediate(ready);
  });
}
setInterval(() => {}, 1000);
ready();' &
for name in USR2 QUIT PIPE CHLD ABRT INT QUIT; do
  cat ready
  kill -$name $!
done
wait $! 2>/dev/null
echo "exit $?"
"$GYRE" -e 'setInterval(() => {}, 1000); fs.writeFileSync("ready", "")' &
cat ready
"$GYRE" -e 'process.kill(process.argv[1], "SIGQUIT")' $!
wait $! 2>/dev/null
echo "exit $?"
#> SIGUSR2 12
#> SIGQUIT 3
#> SIGPIPE 13
#> SIGCHLD 17
#> SIGIOT 6
#> SIGINT 2
#> exit 131
#> exit 131
