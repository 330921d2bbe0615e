package dev.cleave.partition.suggest;

import java.util.List;

/**
 * Classes that would be better on the other side. Each move assumes those before it.
 *
 * @param inward whether they are to be trusted, or to be trusted no longer
 * @param before the crossings of the counted run without this move
 * @param growth in methods of the application and its libraries that the enclave reaches
 */
public record Move(List<String> classes, boolean inward, long before, long after, long growth) {}
