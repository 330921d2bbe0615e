package dev.cleave.boundary.call;

import dev.cleave.boundary.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** In a debug image, the stack frames of an exception and of its causes follow it to the host. */
final class Frames {
  private static final int MOST_CAUSES = 16;

  private Frames() {}

  static void write(Throwable thrown, Message out) {
    int left = MOST_CAUSES;
    for (Throwable link = thrown; link != null && left-- > 0; link = link.getCause()) {
      StackTraceElement[] frames = link.getStackTrace();
      out.writeInt(frames.length);
      for (StackTraceElement frame : frames) {
        out.writeString(frame.getClassName());
        out.writeString(frame.getMethodName());
        out.writeString(Objects.requireNonNullElse(frame.getFileName(), ""));
        out.writeInt(frame.getLineNumber());
      }
    }
  }

  /** Puts them on top of the host's own, without the runtime's. */
  static void read(Throwable thrown, Message in) {
    for (Throwable link = thrown; link != null && in.remaining() > 0; link = link.getCause()) {
      List<StackTraceElement> frames = new ArrayList<>();
      boolean ofProgram = true;
      for (int count = in.readInt(); count > 0; count--) {
        String type = in.readString();
        String method = in.readString();
        String file = in.readString();
        int line = in.readInt();
        ofProgram = ofProgram && !type.startsWith("dev.cleave.generated.");
        if (ofProgram) {
          frames.add(
              new StackTraceElement(
                  "enclave", null, null, type, method, file.isEmpty() ? null : file, line));
        }
      }
      Collections.addAll(frames, link.getStackTrace());
      link.setStackTrace(frames.toArray(new StackTraceElement[0]));
    }
  }
}
