package dev.cleave.store.internal.folder;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** What a folder held when it was opened. */
final class Listing implements DirectoryStream<Path> {
  private final List<Path> accepted = new ArrayList<>();

  Listing(List<Path> paths, Filter<? super Path> filter) throws IOException {
    for (Path path : paths) {
      if (filter.accept(path)) {
        accepted.add(path);
      }
    }
  }

  @Override
  public Iterator<Path> iterator() {
    return accepted.iterator();
  }

  @Override
  public void close() {}
}
