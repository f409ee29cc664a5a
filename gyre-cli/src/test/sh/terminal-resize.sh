cat >resize.js <<'JS'
const { stdin, stdout } = process;
stdin.setRawMode(true).resume();
stdout.on('resize', () => {
  console.log(`${stdout.columns} by ${stdout.rows}`);
  stdin.destroy();
});
require('fs').writeFileSync('ready', '');
JS
mkfifo ready over
{ cat over; } |
  SHELL=$BASH script -qec 'stty cols 91 rows 17; { cat ready; stty cols 50 </dev/tty; } & "$GYRE" resize.js; : >over' /dev/null |
  tr -d '\r'
#> 50 by 17
