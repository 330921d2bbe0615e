package dev.cleave.partition.read;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** A folder of classes and resources. */
final class FolderContainer extends Container {
  private final SortedSet<String> names = new TreeSet<>();

  FolderContainer(Path root) throws IOException {
    super(root, root.toString());
    Files.walkFileTree(
        root,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            // As after `cleave build . --out dist`.
            return Files.exists(folder.resolve(Inputs.DIST_MARKER))
                    || Files.exists(folder.resolve(Inputs.REFUSED_MARKER))
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile()) {
              names.add(root.relativize(file).toString().replace(File.separatorChar, '/'));
            }
            return FileVisitResult.CONTINUE;
          }
        });
  }

  @Override
  public List<String> names() {
    return List.copyOf(names);
  }

  @Override
  public boolean has(String name) {
    return names.contains(name);
  }

  @Override
  byte[] load(String name) throws IOException {
    return Files.readAllBytes(path().resolve(name));
  }
}
