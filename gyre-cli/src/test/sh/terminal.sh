cat >raw.js <<'END'
const { stdin, stdout } = process;
console.log(stdout.columns, stdout.rows, stdin instanceof require('tty').ReadStream);
stdin.setRawMode(true).once('data', (key) => {
  console.log(key[0]);
  process.kill(process.pid, 'SIGTERM');
});
require('fs').writeFileSync('ready', '');
END
mkfifo ready over
{ cat ready; printf '\003'; cat over; } |
  SHELL=$BASH script -qec 'stty cols 91 rows 17; "$GYRE" raw.js; stty -a | grep -o -- "-\?icanon"; : >over' /dev/null |
  tr -d '\r' | grep -v Terminated | sed 's/\x1b\[[0-9]*m//g'
#> 91 17 true
#> 3
#> icanon
