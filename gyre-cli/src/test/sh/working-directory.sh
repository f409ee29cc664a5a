mkdir first
"$GYRE" -e '
const top = process.cwd();
process.chdir("first");
fs.renameSync(`${top}/first`, `${top}/second`);
fs.writeFileSync("note", "");
console.log(path.relative(top, process.cwd()), fs.readdirSync(`${top}/second`));
const deep = `${"d".repeat(200)}`;
fs.mkdirSync(deep);
process.chdir(deep);
net.createServer().listen("s", function () {
  console.log(fs.statSync("s").isSocket());
  this.close();
  process.chdir(".");
  fs.rmdirSync(`../${deep}`);
  try { process.cwd(); } catch (error) { console.log(error.code, error.syscall); }
});'
#> second [ 'note' ]
#> true
#> ENOENT uv_cwd
