package dev.cleave.store.internal.disk;

import static java.util.Objects.requireNonNull;

import dev.cleave.store.StoreException;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A store's file, held by one opener. It appears under its name only once it is a store. */
public final class LockedFile implements Closeable {
  /** Set where a mapping would be a copy of the whole file, as under Gramine. */
  public static final String UNMAPPED_PROPERTY = "cleave.store.unmapped";

  /** Closing any descriptor of a file drops the process's lock, so no second one is opened. */
  private static final Set<Path> HELD = new HashSet<>();

  /**
   * Second descriptors all the same, opened through a hard link. They stay open for that reason.
   */
  private static final List<RandomAccessFile> STRAYS = new ArrayList<>();

  private static final boolean LINUX = "Linux".equals(System.getProperty("os.name"));

  /** Writes an empty store. */
  public interface Founder {
    void found(Medium empty) throws IOException;
  }

  private final Path path;
  private final RandomAccessFile file;

  private LockedFile(Path path) throws IOException {
    this.path = path;
    synchronized (HELD) {
      if (HELD.contains(path)) {
        throw inUse(path);
      }
      file = new RandomAccessFile(path.toFile(), "rw");
      HELD.add(path);
    }
    boolean keep = false;
    try {
      keep = file.getChannel().tryLock() != null;
    } catch (OverlappingFileLockException underAnotherName) {
      synchronized (HELD) {
        HELD.remove(path);
        STRAYS.add(file);
      }
      keep = true;
      throw inUse(path);
    } finally {
      if (!keep) {
        close();
      }
    }
    if (!keep) {
      throw inUse(path);
    }
  }

  private static StoreException inUse(Path place) {
    return new StoreException(
        StoreException.Reason.IN_USE,
        "The store " + place + " is open elsewhere. Close it there, or share one Store object.");
  }

  /** Opens a file, after founding it if there is none. */
  public static Medium open(Path path, Founder founder) throws IOException {
    if (Files.notExists(path)) {
      create(path.toAbsolutePath(), founder);
    }
    LockedFile locked = new LockedFile(path.toRealPath());
    try {
      return LINUX && !Boolean.getBoolean(UNMAPPED_PROPERTY)
          ? new MappedFile(locked)
          : new PlainFile(locked);
    } catch (IOException | RuntimeException e) {
      locked.close();
      throw e;
    }
  }

  /** The draft's lock decides between two founders. */
  private static void create(Path path, Founder founder) throws IOException {
    Path folder = requireNonNull(path.getParent()).toRealPath();
    Path draft = folder.resolve(path.getFileName() + ".cleave-draft");
    try (LockedFile locked = new LockedFile(draft)) {
      try {
        if (Files.notExists(path)) {
          locked.file.setLength(0);
          founder.found(new PlainFile(locked));
          if (!LINUX) {
            // Windows moves no open file.
            locked.file.close();
          }
          Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
        }
      } finally {
        Files.deleteIfExists(draft);
      }
    }
    if (LINUX) {
      force(folder);
    }
  }

  private static void force(Path folder) throws IOException {
    try (FileChannel names = FileChannel.open(folder)) {
      Uninterrupted.run(() -> names.force(true));
    }
  }

  Path path() {
    return path;
  }

  RandomAccessFile file() {
    return file;
  }

  @Override
  public void close() throws IOException {
    synchronized (HELD) {
      HELD.remove(path);
      file.close();
    }
  }
}
