package dev.cleave.enclave.vm;

import dev.cleave.enclave.linux.Linux;
import dev.cleave.enclave.linux.Memory;
import dev.cleave.enclave.linux.Streams;
import dev.cleave.enclave.linux.Syscall;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/** The files through which a confidential guest reaches its processor. */
interface GuestDrivers {
  /** Returns whether the folder is there now. */
  boolean makeFolder(String path);

  byte[] read(String path) throws IOException;

  void write(String path, byte[] bytes) throws IOException;

  /** Makes an {@code ioctl}, and returns its result or the error number negated. */
  long control(String device, long request, long argument);

  /** By system calls, since configfs gives its files no true size and cannot seek in them. */
  final class OfKernel implements GuestDrivers {
    private static final int AT_FDCWD = -100;
    private static final int O_RDONLY = 0;
    private static final int O_WRONLY = 1;
    private static final int O_RDWR = 2;
    private static final int EEXIST = 17;
    private static final int OWNER_ONLY = 0700;
    private static final int PAGE_BYTES = 4096;

    @Override
    public boolean makeFolder(String path) {
      try (Memory memory = new Memory()) {
        long result = Linux.call(Syscall.MKDIRAT, AT_FDCWD, memory.text(path), OWNER_ONLY);
        return result == 0 || result == -EEXIST;
      }
    }

    @Override
    public byte[] read(String path) throws IOException {
      int file = open(path, O_RDONLY);
      try {
        InputStream in = Streams.reading(file);
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        byte[] page = new byte[PAGE_BYTES];
        for (int count = in.read(page); count > 0; count = in.read(page)) {
          all.write(page, 0, count);
        }
        return all.toByteArray();
      } finally {
        Linux.call(Syscall.CLOSE, file);
      }
    }

    /** The kernel takes a binary attribute when its file is closed. */
    @Override
    public void write(String path, byte[] bytes) throws IOException {
      int file = open(path, O_WRONLY);
      try {
        Streams.writing(file).write(bytes);
      } finally {
        Linux.call(Syscall.CLOSE, file);
      }
    }

    @Override
    public long control(String device, long request, long argument) {
      long file = Linux.open(device, O_RDWR);
      if (file < 0) {
        return file;
      }
      long result = Linux.call(Syscall.IOCTL, file, request, argument);
      Linux.call(Syscall.CLOSE, file);
      return result;
    }

    private static int open(String path, int flags) throws IOException {
      return (int) Linux.check("opening " + path, Linux.open(path, flags));
    }
  }
}
