package dev.cleave.enclave.linux;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cleave.boundary.Grants;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The filter of each architecture, run by a small interpreter, so that both are checked on either.
 */
class SeccompTest {
  private static final int PID = 4242;
  private static final int DENY = Seccomp.ERRNO | Linux.EPERM;

  private Grants grants = new Grants(Map.of());

  private int decide(Architecture architecture, int audit, int number, long... arguments) {
    ByteBuffer data =
        ByteBuffer.allocate(64)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(number)
            .putInt(audit)
            .putLong(0);
    Arrays.stream(arguments).forEach(data::putLong);
    long[] program = Seccomp.compile(architecture, PID, grants, -1);
    int accumulator = 0;
    for (int next = 0; ; ) {
      long instruction = program[next++];
      int operand = (int) (instruction >> 32);
      switch ((int) instruction & 0xffff) {
        case Seccomp.LOAD -> accumulator = data.getInt(operand);
        case Seccomp.AND -> accumulator &= operand;
        case Seccomp.JUMP_IF_EQUAL ->
            next += (int) (instruction >> (accumulator == operand ? 16 : 24)) & 0xff;
        case Seccomp.RETURN -> {
          return operand;
        }
        default -> throw new AssertionError(instruction);
      }
    }
  }

  private int decide(Architecture architecture, Syscall call, long... arguments) {
    return decide(architecture, architecture.audit, call.number(architecture), arguments);
  }

  @ParameterizedTest
  @EnumSource
  void whatThePolicyDoesNotNameIsDenied(Architecture architecture) {
    Set<Integer> named =
        SeccompPolicy.forProcess(PID, grants, -1).stream()
            .map(rule -> rule.call().number(architecture))
            .collect(Collectors.toSet());
    int x32 = 0x40000000;
    for (int number = 0; number < 600; number++) {
      if (!named.contains(number) && number != Syscall.CLONE3.number(architecture)) {
        assertThat(decide(architecture, architecture.audit, number)).isEqualTo(DENY);
      }
      assertThat(decide(architecture, architecture.audit, number | x32)).isEqualTo(DENY);
    }
    assertThat(decide(architecture, Syscall.EXECVE)).isEqualTo(DENY);
    assertThat(decide(architecture, Syscall.CLONE3)).isEqualTo(Seccomp.ERRNO | Linux.ENOSYS);
    int i386 = 0x40000003;
    assertThat(decide(architecture, i386, Syscall.READ.number(architecture)))
        .isEqualTo(Seccomp.KILL_PROCESS);
  }

  @ParameterizedTest
  @EnumSource
  void argumentsDecideWhereACallHasASafeUse(Architecture architecture) {
    assertThat(decide(architecture, Syscall.CLONE, 0x3d0f00))
        .as("pthread_create")
        .isEqualTo(Seccomp.ALLOW);
    assertThat(decide(architecture, Syscall.CLONE, 0x4111)).as("posix_spawn").isEqualTo(DENY);
    assertThat(decide(architecture, Syscall.OPENAT, -100, 1, 0x80000))
        .as("to read")
        .isEqualTo(Seccomp.ALLOW);
    assertThat(decide(architecture, Syscall.OPENAT, -100, 1, 0x200))
        .as("to truncate")
        .isEqualTo(DENY);
    assertThat(decide(architecture, Syscall.PRCTL, 15)).as("set name").isEqualTo(Seccomp.ALLOW);
    assertThat(decide(architecture, Syscall.PRCTL, 4, 1)).as("set dumpable").isEqualTo(DENY);
    assertThat(decide(architecture, Syscall.TGKILL, PID)).isEqualTo(Seccomp.ALLOW);
    assertThat(decide(architecture, Syscall.TGKILL, PID + 1)).isEqualTo(DENY);
  }

  @ParameterizedTest
  @EnumSource
  void grantsLeaveNoWayAroundLandlockOrTheBroker(Architecture architecture) {
    assertThat(decide(architecture, Syscall.SOCKET, 2, 1, 0)).isEqualTo(DENY);
    grants =
        new Grants(
            Map.of(Grants.Kind.CONNECT, List.of("db:1"), Grants.Kind.WRITE, List.of("/data")));
    assertThat(decide(architecture, Syscall.SOCKET, 2, 1, 0)).as("TCP").isEqualTo(Seccomp.ALLOW);
    assertThat(decide(architecture, Syscall.SOCKET, 2, 2, 0)).as("UDP").isEqualTo(DENY);
    assertThat(decide(architecture, Syscall.SOCKET, 2, 1, 132)).as("SCTP").isEqualTo(DENY);
    assertThat(decide(architecture, Syscall.SOCKET, 1, 1, 0)).as("Unix").isEqualTo(DENY);
    assertThat(decide(architecture, Syscall.SOCKETPAIR, 1, 2, 0)).as("datagrams").isEqualTo(DENY);
    assertThat(decide(architecture, Syscall.CONNECT)).isEqualTo(DENY);
    assertThat(decide(architecture, Syscall.SENDTO, 3, 1, 1, 0x20000000))
        .as("fast open")
        .isEqualTo(DENY);
    assertThat(decide(architecture, Syscall.SETSOCKOPT, 3, 0, 4))
        .as("source route")
        .isEqualTo(DENY);
    assertThat(decide(architecture, Syscall.OPENAT, -100, 1, 0x241))
        .as("to rewrite")
        .isEqualTo(Seccomp.ALLOW);
    assertThat(decide(architecture, Syscall.OPENAT, -100, 1, 0x200))
        .as("to truncate unchecked")
        .isEqualTo(DENY);
    assertThat(decide(architecture, Syscall.OPENAT, -100, 1, 0x203))
        .as("with no access")
        .isEqualTo(DENY);
  }

  @ParameterizedTest
  @CsvSource({"X86_64, x86_64-linux-gnu/asm/unistd_64.h", "AARCH64, asm-generic/unistd.h"})
  void numbersAreThoseOfTheKernelsHeaders(Architecture architecture, String header)
      throws IOException {
    Path file = Path.of("/usr/include", header);
    assumeTrue(Files.exists(file), file + " is not installed");
    Map<String, Integer> numbers = new HashMap<>();
    Pattern.compile("#define __NR(?:3264)?_(\\w+)\\s+(\\d+)")
        .matcher(Files.readString(file))
        .results()
        .forEach(
            match ->
                numbers.put(
                    match.group(1).replaceFirst("^fstatat$", "newfstatat"),
                    Integer.valueOf(match.group(2))));
    for (Syscall call : Syscall.values()) {
      assertThat(call.number(architecture))
          .as(call.name())
          .isEqualTo(numbers.getOrDefault(call.name().toLowerCase(Locale.ROOT), Syscall.ABSENT));
    }
  }
}
