package dev.cleave.partition.plan;

import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import java.util.SortedMap;

/**
 * The members of a trusted class's proxy, before any has code.
 *
 * @param skeleton stands for the class in the host's analysis. Only its bridge methods have code.
 * @param targets by signature, the real method behind each member that forwards
 */
public record ProxyShape(
    JavaClass original, JavaClass skeleton, SortedMap<String, JavaMethod> targets) {}
