mkfifo pipe
"$GYRE" -e '
const { O_NONBLOCK, O_RDONLY, O_WRONLY } = fs.constants;
const show = (call) => { try { console.log(call()); } catch (error) { console.log(error.code); } };
show(() => fs.openSync("pipe", O_WRONLY | O_NONBLOCK));
const reader = fs.openSync("pipe", O_RDONLY | O_NONBLOCK);
const writer = fs.openSync("pipe", O_WRONLY | O_NONBLOCK);
show(() => fs.readSync(reader, Buffer.alloc(1)));
show(() => fs.writeSync(writer, Buffer.alloc(1 << 22)) < 1 << 22);
show(() => fs.writeSync(writer, "x"));'
#> ENXIO
#> EAGAIN
#> true
#> EAGAIN
