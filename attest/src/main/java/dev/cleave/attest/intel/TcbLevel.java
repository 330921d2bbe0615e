package dev.cleave.attest.intel;

import dev.cleave.attest.input.Bytes;
import dev.cleave.attest.input.Json;
import dev.cleave.attest.input.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A level in a TCB info: the least versions that earn a status.
 *
 * @param tdx empty in the TCB info for SGX
 */
record TcbLevel(List<Integer> sgx, int pceSvn, List<Integer> tdx, Json json) {
  /** Returns the levels from highest to lowest, the order in which they are tried. */
  static List<TcbLevel> all(Json tcbInfo) throws Refusal {
    if (tcbInfo.number("tcbType") != 0) {
      throw tcbInfo.wrong("tcbType", "0, the only way of comparing versions that is defined");
    }
    boolean hasTdx = tcbInfo.text("id").equals("TDX");
    List<TcbLevel> levels = new ArrayList<>();
    for (Json level : tcbInfo.objects("tcbLevels")) {
      Json tcb = level.object("tcb");
      levels.add(
          new TcbLevel(
              components(tcb, "sgxtcbcomponents"),
              tcb.number("pcesvn"),
              hasTdx ? components(tcb, "tdxtcbcomponents") : List.of(),
              level));
    }
    levels.sort((a, b) -> Arrays.compare(b.versions(), a.versions()));
    return levels;
  }

  boolean isMetBy(Platform platform) {
    return platform.pceSvn() >= pceSvn
        && IntStream.range(0, sgx.size()).allMatch(i -> platform.components().get(i) >= sgx.get(i));
  }

  /** A module with a major version is rated by its identity, in place of the first two bytes. */
  boolean isMetBy(Bytes teeTcbSvn) {
    return IntStream.range(teeTcbSvn.at(1) == 0 ? 0 : 2, tdx.size())
        .allMatch(i -> teeTcbSvn.at(i) >= tdx.get(i));
  }

  private int[] versions() {
    return Stream.of(sgx, List.of(pceSvn), tdx).flatMap(List::stream).mapToInt(n -> n).toArray();
  }

  private static List<Integer> components(Json tcb, String name) throws Refusal {
    List<Integer> versions = new ArrayList<>();
    for (Json component : tcb.objects(name)) {
      versions.add(component.number("svn"));
    }
    if (versions.size() != Platform.COMPONENTS) {
      throw tcb.wrong(name, "a list of " + Platform.COMPONENTS);
    }
    return versions;
  }
}
