package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What {@code cleave serve} does for its operators. */
@Thorough
class OperationsTest {
  private static final String USER = System.getProperty("user.name");

  private static Path file(String text) {
    return Io.write(Io.scratch().resolve("access.toml"), text);
  }

  private static List<JsonObject> audit(Served served) {
    return Io.read(served.state().resolve("audit.log"))
        .lines()
        .map(line -> JsonParser.parseString(line).getAsJsonObject())
        .toList();
  }

  private static long counted(Served served, String entry, String outcome) {
    return audit(served).stream()
        .filter(line -> line.has("calls") && line.getAsJsonObject("calls").has(entry))
        .map(line -> line.getAsJsonObject("calls").getAsJsonObject(entry))
        .filter(counts -> counts.has(outcome))
        .mapToLong(counts -> counts.get(outcome).getAsLong())
        .sum();
  }

  @Test
  void aHostIsHeldToItsRulesAndSeenWithoutItsValues() {
    Path rules =
        file(
            """
            [[allow]]
            users = ["%s"]
            entries = ["app.Safe#next"]
            rate = "1/h"
            burst = 3
            [[allow]]
            users = ["%<s"]
            entries = ["app.Safe#fail(java.lang.String)", "*#edition"]
            """
                .formatted(USER));
    Served served = Bank.serve("--access", rules);
    try (served) {
      try (Command.Running host = served.host(Bank.app()).start()) {
        assertThat(Stream.of("next", "next", "edition").map(host::ask))
            .containsExactly("1", "2", "1");
        assertThat(host.ask("open"))
            .contains("CallRefusedException did not run", "does not let this user");
        assertThat(host.ask("fail 4711-4711"))
            .isEqualTo("java.lang.IllegalStateException: 4711-4711 false");
      }
      try (Command.Running again = served.host(Bank.app()).start()) {
        assertThat(again.ask("next")).isEqualTo("3");
        assertThat(again.ask("next")).contains("CallRefusedException did not run", "over the rate");
      }
      Io.await(
          () ->
              audit(served).stream().filter(line -> line.toString().contains("\"left\"")).count()
                  == 2);
    }
    assertThat(counted(served, "app.Safe#next()", "admitted")).isEqualTo(3);
    assertThat(counted(served, "app.Safe#next()", "limited")).isEqualTo(1);
    assertThat(counted(served, "app.Account#<init>()", "forbidden")).isEqualTo(1);
    assertThat(counted(served, "app.Safe#fail(java.lang.String)", "threw")).isEqualTo(1);
    assertThat(audit(served).toString())
        .contains("\"user\":\"" + USER + "\"")
        .doesNotContain("4711-4711");
    assertThat(served.running().finish().err())
        .contains(
            "threw java.lang.IllegalStateException\n\tat app.Safe.fail(Main.java:",
            "Caused by: java.lang.ArithmeticException")
        .doesNotContain("4711-4711");
  }

  @Test
  void aMistakeInTheRulesStopsTheStart() {
    Map.of(
            "[[allow]]\nusers = ['0']\nentries = ['app.Safe#nxt']", "names no entry",
            "[[allow]]\nusers = ['no-such-user']\nentries = ['*']", "no user",
            "[[allow]]\nusers = ['0']\nentries = ['*']\nrate = '5'", "100/s",
            "[[allow]]\nusers = ['0']\nentries = ['*']\nrates = '5/s'", "no key",
            "[allow]\nusers = ['0']", "two brackets",
            "", "allows nothing")
        .forEach(
            (text, words) -> {
              Result result = Bank.service(Vault.newState(), "--access", file(text)).run();
              assertThat(result.status()).isEqualTo(1);
              assertThat(result.err()).contains(words).doesNotContain("\tat ");
            });
  }

  @Test
  void theEnclaveComesBackAndSigtermLetsCallsEnd() {
    Served served = Bank.serve("--probes", 0);
    Web probes = new Web(Integer.parseInt(served.said().get("Probes").split(":", -1)[1]));
    try (served;
        Command.Running host = served.host(Bank.app()).start();
        Command.Running late = served.host(Bank.app()).start()) {
      host.ask("open");
      assertThat(host.ask("visit")).endsWith("visit 1 note 1");
      served.running().killEnclave();
      assertThat(Bank.afterLoss(host, "visit")).endsWith("visit 1 note 2");
      served.running().enclave().children().forEach(ProcessHandle::destroyForcibly);
      assertThat(host.ask("reveal key 0"))
          .as("its keeper is gone")
          .startsWith("EnclaveLostException");
      assertThat(host.ask("reveal key 0")).contains("has no secret");
      assertThat(probes.text("/ready", "")).isEqualTo("200 ");
      new Command("sh", "-c", "kill -STOP $0", served.running().enclave().pid()).run().succeeded();
      Io.await(() -> probes.text("/ready", "").equals("503 "));
      new Command("sh", "-c", "kill -CONT $0", served.running().enclave().pid()).run().succeeded();
      Io.await(() -> probes.text("/ready", "").equals("200 "));
      assertThat(host.ask("hook")).isEqualTo("hooked");
      assertThat(late.ask("next")).isEqualTo("1");

      assertThat(host.ask("nap 4000")).isEqualTo("napping");
      served.running().process.toHandle().destroy();
      Io.await(
          () ->
              late.ask("edition")
                  .contains(
                      "did not run: The call to app.Safe#edition() failed: the service is"
                          + " stopping"));
      assertThat(probes.text("/ready", "")).isEqualTo("503 ");
      assertThat(probes.text("/live", "")).isEqualTo("200 ");
      assertThat(host.readLine()).isEqualTo("rested");
      assertThat(served.running().finish().out()).contains("hook after 1");

      try (Served next = Served.start(Bank.service(served.state()), served.state())) {
        assertThat(Bank.afterLoss(host, "visit")).endsWith("visit 1 note 3");
        assertThat(next.socket()).isEqualTo(served.socket());
      }
    }
    assertThat(audit(served).stream().map(line -> line.get("event").getAsString()))
        .containsSubsequence("started", "attached", "lost", "started", "attached", "stopped");
    assertThat(audit(served).toString()).contains("\"drained\":true");
  }

  private static Path signed(App app) {
    Path dist = Io.copy(app.dist(), Io.scratch().resolve("dist"));
    Io.copy(Vault.signature(app.measurement(), "author", "bank", 1), dist.resolve("enclave.sig"));
    return dist;
  }

  @Test
  void underOneLockOldAndNewHostsAndServicesMixAndRollBack() {
    App old = Bank.app();
    App next =
        Bank.of(
                Bank.SOURCE
                    .replace("edition() { return 1; }", "edition() { return 2; }")
                    .replace("case \"pass\": return Safe.centsOf(account);", ""))
            .built();
    assertThat(next.measurement()).isNotEqualTo(old.measurement());
    Path state = Vault.newState();
    String sealed = "";
    try (Command.Running oldHost =
            old.split().env("CLEAVE_SERVICE", state + "/service.sock").start();
        Command.Running newHost =
            next.split().env("CLEAVE_SERVICE", state + "/service.sock").start()) {
      for (App edition : List.of(old, next, old)) {
        try (Served _ =
            Served.start(Command.cleave("serve", signed(edition), "--state", state), state)) {
          for (Command.Running host : List.of(oldHost, newHost)) {
            assertThat(Bank.afterLoss(host, "edition")).isEqualTo(edition.equals(old) ? "1" : "2");
          }
          oldHost.ask("open");
          assertThat(oldHost.ask("pass")).isEqualTo("0");
          if (!sealed.isEmpty()) {
            assertThat(oldHost.ask("unseal " + sealed)).isEqualTo("pin");
          }
          sealed = newHost.ask("seal pin");
        }
      }
    }
  }
}
