package dev.cleave.enclave.linux;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import jdk.internal.access.SharedSecrets;

/** Streams over a descriptor. Neither an interrupt nor the collector closes it. */
public final class Streams {
  private Streams() {}

  public static InputStream reading(int descriptor) {
    return new FileInputStream(wrap(descriptor));
  }

  public static OutputStream writing(int descriptor) {
    return new FileOutputStream(wrap(descriptor));
  }

  private static FileDescriptor wrap(int descriptor) {
    FileDescriptor wrapped = new FileDescriptor();
    SharedSecrets.getJavaIOFileDescriptorAccess().set(wrapped, descriptor);
    return wrapped;
  }
}
