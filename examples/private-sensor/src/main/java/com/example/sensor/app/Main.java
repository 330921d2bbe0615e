package com.example.sensor.app;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The application: it learns when there was noise, and stores a recording that it cannot play. */
public final class Main {
  private static final long PAUSE_MILLIS = 200;

  private Main() {}

  /** Takes the seconds and the recording's file. With {@code --hold}, it stays to be inspected. */
  public static void main(String[] args) throws IOException, InterruptedException {
    Microphone microphone = new Microphone();
    while (!microphone.hasKey()) {
      Thread.sleep(PAUSE_MILLIS);
    }
    try (OutputStream recording = Files.newOutputStream(Path.of(args[1]))) {
      for (Noise noise : microphone.listen(Integer.parseInt(args[0]), recording)) {
        System.out.println("Noise from second " + noise.from() + " to " + noise.to());
      }
    }
    if (List.of(args).contains("--hold")) {
      System.out.println("Process " + ProcessHandle.current().pid() + " waits for Enter.");
      int unused = System.in.read();
    }
  }
}
