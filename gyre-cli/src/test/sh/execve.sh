# Another program takes over the process, with its output so far and no descriptor but the first three.
cat >replace.js <<'JS'
require('net').createServer().listen(0, () => {
  console.log('before');
  const script = `[ $$ = ${process.pid} ] && echo "$0 $WORD"; ls /proc/$$/fd; exit 3`;
  process.execve('/bin/sh', ['sh', '-c', script, 'same'], { WORD: 'process' });
});
JS
"$GYRE" --no-warnings replace.js
echo $?
#> before
#> same process
#> 0
#> 1
#> 2
#> 3

"$GYRE" --no-warnings -e 'process.execve(process.execPath, ["gyre", "-p", "process.env.A"], { A: "again" })'
#> again

# The link of a descriptor leads to no file.
echo | "$GYRE" -p 'fs.realpathSync("/dev/stdin").includes("pipe:")'
#> true
