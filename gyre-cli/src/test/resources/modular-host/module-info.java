module shop {
  requires dev.gyre.explore;
}
