package dev.cleave.host;

import dev.cleave.EnclaveLostException;
import dev.cleave.boundary.Message;
import dev.cleave.boundary.Refusal;
import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.call.Endpoint;
import dev.cleave.boundary.call.Service;
import java.io.PrintStream;
import java.util.function.Supplier;

/** What the host does for the enclave: printing, and ending the program. */
final class HostServices implements Service.Provider {
  private final Supplier<Endpoint> endpoint;

  HostServices(Supplier<Endpoint> endpoint) {
    this.endpoint = endpoint;
  }

  @Override
  public void serve(Service service, Call call) {
    Message in = call.in();
    switch (service) {
      case PRINT_TEXT -> stream(in).print(in.readString());
      case PRINT_BYTES -> {
        PrintStream stream = stream(in);
        stream.writeBytes(in.readBytes());
        stream.flush();
      }
      case EXIT -> exit(in.readInt(), in.readBoolean());
      case WANT_HOOKS ->
          Runtime.getRuntime().addShutdownHook(new Thread(this::runHooks, "cleave-hooks"));
      default -> throw new Refusal("the host does not serve " + service);
    }
  }

  private static PrintStream stream(Message in) {
    return in.readBoolean() ? System.err : System.out;
  }

  private static void exit(int status, boolean halt) {
    if (halt) {
      Runtime.getRuntime().halt(status);
    }
    System.exit(status);
  }

  private void runHooks() {
    try {
      Call call = endpoint.get().begin(Service.RUN_HOOKS);
      call.invoke();
      call.end();
    } catch (EnclaveLostException e) {
      // The hooks went with it, and whoever was calling has been told.
    }
  }
}
