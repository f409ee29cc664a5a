package dev.gyre.loop.steering;

import java.util.Set;

/**
 * Where the path of a footprint leads.
 *
 * @param realPath the path with no link in it
 * @param files what tells apart each file that it may stand for, whatever that is named
 */
public record Target(String realPath, Set<Object> files) {}
