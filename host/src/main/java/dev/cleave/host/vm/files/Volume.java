package dev.cleave.host.vm.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.vm.Share;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Does what a guest asks of one share. It follows no link, and changes only what may be written.
 * Nothing may be cached, as the host changes these files too. The offsets are those of the structs
 * in {@code linux/fuse.h}, version 7.31.
 */
final class Volume {
  private static final int LOOKUP = 1;
  private static final int GETATTR = 3;
  private static final int SETATTR = 4;
  private static final int READLINK = 5;
  private static final int MKDIR = 9;
  private static final int UNLINK = 10;
  private static final int RMDIR = 11;
  private static final int RENAME = 12;
  private static final int OPEN = 14;
  private static final int READ_FILE = 15;
  private static final int WRITE_FILE = 16;
  private static final int STATFS = 17;
  private static final int RELEASE = 18;
  private static final int FSYNC = 20;
  private static final int INIT = 26;
  private static final int OPENDIR = 27;
  private static final int READDIR = 28;
  private static final int RELEASEDIR = 29;
  private static final int FSYNCDIR = 30;
  private static final int SETLK = 32;
  private static final int ACCESS = 34;
  private static final int CREATE_FILE = 35;

  /** POSIX_LOCKS, ATOMIC_O_TRUNC, BIG_WRITES, DONT_MASK and AUTO_INVAL_DATA. */
  private static final int FEATURES = 1 << 1 | 1 << 3 | 1 << 5 | 1 << 6 | 1 << 12;

  private static final int FATTR_SIZE = 1 << 3;
  private static final int FATTR_FH = 1 << 6;
  private static final int O_ACCESS = 3;
  private static final int FOPEN_DIRECT_IO = 1;
  private static final int O_WRONLY = 1;
  private static final int O_EXCL = 0x80;
  private static final int O_TRUNC = 0x200;
  private static final int O_APPEND = 0x400;
  private static final int DIRENT_BYTES = 24;

  final Nodes nodes;
  private final List<Path> writable;
  private final Map<Long, OpenFile> files = new HashMap<>();
  private final Map<Long, List<Path>> folders = new HashMap<>();
  private long lastHandle;

  /** The paths are real ones. */
  Volume(Path root, List<Path> writable) {
    nodes = new Nodes(root);
    this.writable = writable;
  }

  void answer(int opcode, long node, ByteBuffer in, ByteBuffer out) throws IOException {
    switch (opcode) {
      case INIT -> {
        out.putInt(7).putInt(31).putInt(Share.MOST_DATA_BYTES).putInt(in.getInt(12) & FEATURES);
        out.putInt(0).putInt(Share.MOST_DATA_BYTES).put(new byte[40]);
      }
      case LOOKUP -> entry(nodes.child(node, name(in)), out);
      case GETATTR -> attributes(node, out);
      case SETATTR -> {
        resize(node, in);
        attributes(node, out);
      }
      case READLINK -> out.put(Names.bytesOf(Files.readSymbolicLink(nodes.path(node))));
      case MKDIR -> {
        Path folder = changed(node, in.position(8));
        entry(Files.createDirectory(folder, Attributes.permissions(in.getInt(0))), out);
      }
      case UNLINK, RMDIR -> {
        Path path = changed(node, in);
        Files.delete(path);
        nodes.removed(path);
      }
      case RENAME -> {
        Path from = changed(node, in.position(8));
        nodes.moved(
            from, Files.move(from, changed(in.getLong(0), in), StandardCopyOption.ATOMIC_MOVE));
      }
      case OPEN -> opened(node, open(nodes.path(node), in.getInt(0), new HashSet<>(), 0), in, out);
      case CREATE_FILE -> {
        Path path = changed(node, in.position(16));
        OpenOption how = (in.getInt(0) & O_EXCL) != 0 ? CREATE_NEW : CREATE;
        FileChannel made =
            open(path, in.getInt(0), new HashSet<>(Set.of(how, WRITE)), in.getInt(4));
        opened(entry(path, out), made, in, out);
      }
      case READ_FILE -> file(in).read(in.getLong(8), out.limit(out.position() + in.getInt(16)));
      case WRITE_FILE -> {
        file(in).write(in.getLong(8), in.position(40));
        out.putInt(in.getInt(16)).putInt(0);
      }
      case FSYNC -> file(in).channel.force((in.getInt(8) & 1) == 0);
      case RELEASE -> {
        FileChannel channel = file(in).channel;
        files.remove(in.getLong(0));
        channel.close();
      }
      case SETLK -> {
        if (!lock(file(in), in)) {
          throw new Errno(Errno.EAGAIN);
        }
      }
      case OPENDIR -> {
        try (Stream<Path> children = Files.list(Nodes.requireReal(nodes.path(node)))) {
          folders.put(++lastHandle, children.toList());
        }
        out.putLong(lastHandle).putLong(0);
      }
      case READDIR -> list(folders.getOrDefault(in.getLong(0), List.of()), in, out);
      case FSYNCDIR -> {
        try (FileChannel folder = FileChannel.open(nodes.path(node), NOFOLLOW_LINKS)) {
          folder.force(true);
        }
      }
      case RELEASEDIR -> folders.remove(in.getLong(0));
      case STATFS -> space(Files.getFileStore(nodes.path(Nodes.ROOT)), out);
      case ACCESS -> access(nodes.path(node), in.getInt(0));
      default -> throw new Errno(Errno.ENOSYS);
    }
  }

  private static byte[] name(ByteBuffer in) {
    int start = in.position();
    int length = 0;
    while (in.get() != 0) {
      length++;
    }
    byte[] name = new byte[length];
    in.get(start, name);
    return name;
  }

  /** A name that is to be added to a folder, or taken from it. */
  private Path changed(long folder, ByteBuffer in) throws IOException {
    requireWritable(nodes.path(folder));
    return nodes.child(folder, name(in));
  }

  private Path requireWritable(Path path) throws IOException {
    if (writable.stream().noneMatch(path::startsWith)) {
      throw new Errno(Errno.EACCES);
    }
    return path;
  }

  private long entry(Path path, ByteBuffer out) throws IOException {
    Attributes attributes = Attributes.of(path);
    long node = nodes.lookUp(path);
    attributes.writeTo(out.putLong(node).put(new byte[32]));
    return node;
  }

  private void attributes(long node, ByteBuffer out) throws IOException {
    Attributes attributes;
    try {
      attributes = Attributes.of(nodes.path(node));
    } catch (IOException e) {
      attributes =
          Attributes.of(
              files.values().stream()
                  .filter(file -> file.node == node)
                  .findFirst()
                  .orElseThrow(() -> e));
    }
    attributes.writeTo(out.put(new byte[16]));
  }

  /** An enclave may not set modes, owners or times, so those are passed over. */
  private void resize(long node, ByteBuffer in) throws IOException {
    if ((in.getInt(0) & FATTR_SIZE) == 0) {
      return;
    }
    if ((in.getInt(0) & FATTR_FH) != 0) {
      OpenFile.resize(file(in.slice(8, 8).order(in.order())).channel, in.getLong(16));
    } else {
      try (FileChannel channel =
          FileChannel.open(requireWritable(nodes.path(node)), WRITE, NOFOLLOW_LINKS)) {
        OpenFile.resize(channel, in.getLong(16));
      }
    }
  }

  private FileChannel open(Path path, int flags, Set<OpenOption> options, int mode)
      throws IOException {
    options.add(NOFOLLOW_LINKS);
    if ((flags & O_ACCESS) != O_WRONLY) {
      options.add(READ);
    } else if (appends(flags)) {
      options.add(APPEND);
    }
    if ((flags & (O_ACCESS | O_TRUNC)) != 0) {
      requireWritable(path);
      options.add(WRITE);
    }
    if ((flags & O_TRUNC) != 0) {
      options.add(TRUNCATE_EXISTING);
    }
    return FileChannel.open(path, options, Attributes.permissions(mode));
  }

  private void opened(long node, FileChannel channel, ByteBuffer in, ByteBuffer out) {
    boolean appends = appends(in.getInt(0));
    files.put(++lastHandle, new OpenFile(node, channel, appends));
    // The page cache would cut a write in two, between which another's could come.
    out.putLong(lastHandle).putLong(appends ? FOPEN_DIRECT_IO : 0);
  }

  /** The JDK appends only to a file that it neither reads nor empties. */
  private static boolean appends(int flags) {
    return (flags & (O_APPEND | O_ACCESS | O_TRUNC)) == (O_APPEND | O_WRONLY);
  }

  /** That whose handle starts the request. */
  OpenFile file(ByteBuffer in) throws IOException {
    OpenFile file = files.get(in.getLong(0));
    if (file == null) {
      throw new Errno(Errno.EBADF);
    }
    return file;
  }

  static boolean lock(OpenFile file, ByteBuffer in) throws IOException {
    return file.lock(in.getLong(16), in.getLong(24), in.getInt(32));
  }

  private static void list(List<Path> children, ByteBuffer in, ByteBuffer out) {
    out.limit(out.position() + in.getInt(16));
    for (int i = (int) in.getLong(8); i < children.size(); i++) {
      byte[] name = Names.bytesOf(requireNonNull(children.get(i).getFileName()));
      int padding = -name.length & 7;
      if (out.remaining() < DIRENT_BYTES + name.length + padding) {
        return;
      }
      // The inode and the type are unknown.
      out.putLong(0xffff_ffffL).putLong(i + 1L).putInt(name.length).putInt(0);
      out.put(name).put(new byte[padding]);
    }
  }

  private static void space(FileStore store, ByteBuffer out) throws IOException {
    int block = Attributes.BLOCK_BYTES;
    out.putLong(store.getTotalSpace() / block).putLong(store.getUnallocatedSpace() / block);
    out.putLong(store.getUsableSpace() / block).put(new byte[16]);
    out.putInt(block).putInt(255).putInt(block).put(new byte[28]);
  }

  private void access(Path path, int mask) throws IOException {
    if (((mask & 4) != 0 && !Files.isReadable(path))
        || ((mask & 2) != 0 && !Files.isWritable(requireWritable(path)))
        || ((mask & 1) != 0 && !Files.isExecutable(path))) {
      throw new Errno(Errno.EACCES);
    }
  }

  void close() throws IOException {
    for (OpenFile file : files.values()) {
      file.channel.close();
    }
  }
}
