package dev.cleave.script.internal;

import dev.cleave.CallRefusedException;
import dev.cleave.Enclave;
import dev.cleave.Trusted;
import dev.cleave.script.internal.tape.TapeCheck;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The host's only way to a script: every tape that comes in is checked here first. */
@Trusted
public final class ScriptEnclave {
  /** The image sets these to its limits. */
  public static final String OBJECTS_PROPERTY = "cleave.script.objects";

  public static final String DEPTH_PROPERTY = "cleave.script.depth";

  private final TapeCheck check =
      new TapeCheck(
          Integer.getInteger(OBJECTS_PROPERTY, Integer.MAX_VALUE),
          Integer.getInteger(DEPTH_PROPERTY, Integer.MAX_VALUE));
  private final Engine engine;

  public ScriptEnclave(String script, String[] arguments, Peer host) {
    engine =
        new Engine(
            script,
            Enclave.isInside() ? Engine.Bundle.OFFERED : Engine.Bundle.SOURCE,
            List.of(arguments),
            request -> checked(host.serve(request)));
  }

  public byte[] serve(byte[] request) {
    return engine.serve(checked(request));
  }

  public void close() {
    engine.close();
  }

  private byte[] checked(byte @Nullable [] tape) {
    if (tape == null) {
      throw new CallRefusedException("a script's message is missing");
    }
    check.check(tape);
    return tape;
  }
}
