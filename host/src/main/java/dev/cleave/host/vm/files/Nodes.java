package dev.cleave.host.vm.files;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The numbers by which a guest's kernel knows the files of one share. */
final class Nodes {
  static final long ROOT = 1;

  private static final class Node {
    final long number;
    Path path;
    long lookups;

    Node(long number, Path path) {
      this.number = number;
      this.path = path;
    }
  }

  private final Map<Long, Node> byNumber = new HashMap<>();
  private final Map<Path, Node> byPath = new HashMap<>();
  private long last = ROOT - 1;

  /** {@code root} is a real path. */
  Nodes(Path root) {
    lookUp(root);
  }

  long lookUp(Path path) {
    Node node = byPath.computeIfAbsent(path, known -> new Node(++last, known));
    byNumber.put(node.number, node);
    node.lookups++;
    return node.number;
  }

  void forget(long number, long lookups) {
    Node node = byNumber.get(number);
    if (node != null && number != ROOT) {
      node.lookups -= lookups;
      if (node.lookups <= 0) {
        byNumber.remove(number);
        byPath.remove(node.path, node);
      }
    }
  }

  /** No link leads to it, so it lies in the share. It may be a link itself. */
  Path path(long number) throws IOException {
    Node node = byNumber.get(number);
    if (node == null || byPath.get(node.path) != node) {
      throw new Errno(Errno.ENOENT);
    }
    requireReal(node.path.getParent() == null ? node.path : node.path.resolveSibling(""));
    return node.path;
  }

  Path child(long folder, byte[] bytes) throws IOException {
    String name = new String(bytes, StandardCharsets.ISO_8859_1);
    if (name.matches("\\.{0,2}") || name.contains("/")) {
      throw new Errno(Errno.EINVAL);
    }
    return requireReal(path(folder)).resolve(Names.absolute(bytes).getName(0));
  }

  static Path requireReal(Path path) throws IOException {
    if (!path.toRealPath().equals(path)) {
      throw new Errno(Errno.EACCES);
    }
    return path;
  }

  void removed(Path path) {
    byPath.remove(path);
  }

  void moved(Path from, Path to) {
    removed(to);
    for (Node node : List.copyOf(byPath.values())) {
      if (node.path.startsWith(from)) {
        byPath.remove(node.path);
        node.path = to.resolve(from.relativize(node.path));
        byPath.put(node.path, node);
      }
    }
  }
}
