package dev.cleave.partition.shred;

import dev.cleave.partition.reach.Reach;
import dev.cleave.partition.read.JavaClass;
import java.util.List;
import java.util.SortedMap;

/**
 * The enclave's class path.
 *
 * @param reach the whole-program analysis that chose it, starting from the runtime
 * @param resources by name
 */
public record Shredded(Reach reach, List<JavaClass> classes, SortedMap<String, byte[]> resources) {}
