package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.event.BreakpointEvent;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** {@code --debug} opens what an image otherwise hides, and says so. */
class DebugTest {
  private static final String SOURCE =
      """
      @Trusted class Safe {
        static int divide(int by) { return 1 / by; }
      }
      public class Main { public static void main(String[] a) throws Exception {
        System.err.println(Safe.divide(1));
        System.in.read();
        Safe.divide(0);
      } }
      """;

  @Test
  @Thorough
  void aDebuggerStopsInsideAndExceptionsKeepTheirFrames() throws Exception {
    App app = App.of(SOURCE).built();
    String production = app.measurement();
    assertThat(app.split().run().err())
        .contains("ArithmeticException")
        .doesNotContain("Main.java:2", "debug");

    assertThat(app.build("--debug", "--debug-port", 0).succeeded().err())
        .contains("keeps no secret");
    assertThat(app.measurement()).isNotEqualTo(production);
    try (Command.Running running = app.split().merged().start()) {
      int port = Web.of(running, "at address: ").port();
      assertThat(running.readLine()).contains("warning: insecure: this is a debug image");
      assertThat(running.readLine()).isEqualTo("1");
      AttachingConnector socket =
          Bootstrap.virtualMachineManager().attachingConnectors().stream()
              .filter(found -> found.name().endsWith("SocketAttach"))
              .findFirst()
              .orElseThrow();
      Map<String, Connector.Argument> where = socket.defaultArguments();
      where.get("hostname").setValue("127.0.0.1");
      where.get("port").setValue(Integer.toString(port));
      VirtualMachine enclave = socket.attach(where);
      enclave
          .eventRequestManager()
          .createBreakpointRequest(
              enclave.classesByName("app.Safe").getFirst().locationsOfLine(2).getFirst())
          .enable();
      running.writeLine();
      BreakpointEvent stop =
          (BreakpointEvent) enclave.eventQueue().remove(60_000).iterator().next();
      assertThat(stop.thread().frame(0).getArgumentValues()).hasToString("[0]");
      enclave.dispose();
      assertThat(running.finish().out())
          .containsPattern("at enclave//app.Safe.divide\\(Main.java:2\\)\n.*\n.*app.Main.main");
    }
  }
}
