package dev.cleave.enclave.linux;

import static dev.cleave.enclave.linux.Syscall.ACCESS;
import static dev.cleave.enclave.linux.Syscall.BRK;
import static dev.cleave.enclave.linux.Syscall.CLOCK_GETRES;
import static dev.cleave.enclave.linux.Syscall.CLOCK_GETTIME;
import static dev.cleave.enclave.linux.Syscall.CLOCK_NANOSLEEP;
import static dev.cleave.enclave.linux.Syscall.CLONE;
import static dev.cleave.enclave.linux.Syscall.CLOSE;
import static dev.cleave.enclave.linux.Syscall.COPY_FILE_RANGE;
import static dev.cleave.enclave.linux.Syscall.DUP;
import static dev.cleave.enclave.linux.Syscall.DUP2;
import static dev.cleave.enclave.linux.Syscall.DUP3;
import static dev.cleave.enclave.linux.Syscall.EPOLL_CREATE1;
import static dev.cleave.enclave.linux.Syscall.EPOLL_CTL;
import static dev.cleave.enclave.linux.Syscall.EPOLL_PWAIT;
import static dev.cleave.enclave.linux.Syscall.EPOLL_WAIT;
import static dev.cleave.enclave.linux.Syscall.EVENTFD2;
import static dev.cleave.enclave.linux.Syscall.EXIT;
import static dev.cleave.enclave.linux.Syscall.EXIT_GROUP;
import static dev.cleave.enclave.linux.Syscall.FACCESSAT;
import static dev.cleave.enclave.linux.Syscall.FACCESSAT2;
import static dev.cleave.enclave.linux.Syscall.FALLOCATE;
import static dev.cleave.enclave.linux.Syscall.FCNTL;
import static dev.cleave.enclave.linux.Syscall.FDATASYNC;
import static dev.cleave.enclave.linux.Syscall.FSTAT;
import static dev.cleave.enclave.linux.Syscall.FSTATFS;
import static dev.cleave.enclave.linux.Syscall.FSYNC;
import static dev.cleave.enclave.linux.Syscall.FTRUNCATE;
import static dev.cleave.enclave.linux.Syscall.FUTEX;
import static dev.cleave.enclave.linux.Syscall.GETCPU;
import static dev.cleave.enclave.linux.Syscall.GETCWD;
import static dev.cleave.enclave.linux.Syscall.GETDENTS64;
import static dev.cleave.enclave.linux.Syscall.GETEGID;
import static dev.cleave.enclave.linux.Syscall.GETEUID;
import static dev.cleave.enclave.linux.Syscall.GETGID;
import static dev.cleave.enclave.linux.Syscall.GETPEERNAME;
import static dev.cleave.enclave.linux.Syscall.GETPID;
import static dev.cleave.enclave.linux.Syscall.GETRANDOM;
import static dev.cleave.enclave.linux.Syscall.GETRUSAGE;
import static dev.cleave.enclave.linux.Syscall.GETSOCKNAME;
import static dev.cleave.enclave.linux.Syscall.GETSOCKOPT;
import static dev.cleave.enclave.linux.Syscall.GETTID;
import static dev.cleave.enclave.linux.Syscall.GETTIMEOFDAY;
import static dev.cleave.enclave.linux.Syscall.GETUID;
import static dev.cleave.enclave.linux.Syscall.IOCTL;
import static dev.cleave.enclave.linux.Syscall.LSEEK;
import static dev.cleave.enclave.linux.Syscall.LSTAT;
import static dev.cleave.enclave.linux.Syscall.MADVISE;
import static dev.cleave.enclave.linux.Syscall.MEMBARRIER;
import static dev.cleave.enclave.linux.Syscall.MINCORE;
import static dev.cleave.enclave.linux.Syscall.MKDIR;
import static dev.cleave.enclave.linux.Syscall.MKDIRAT;
import static dev.cleave.enclave.linux.Syscall.MMAP;
import static dev.cleave.enclave.linux.Syscall.MPROTECT;
import static dev.cleave.enclave.linux.Syscall.MREMAP;
import static dev.cleave.enclave.linux.Syscall.MSYNC;
import static dev.cleave.enclave.linux.Syscall.MUNMAP;
import static dev.cleave.enclave.linux.Syscall.NANOSLEEP;
import static dev.cleave.enclave.linux.Syscall.NEWFSTATAT;
import static dev.cleave.enclave.linux.Syscall.OPENAT;
import static dev.cleave.enclave.linux.Syscall.PIPE;
import static dev.cleave.enclave.linux.Syscall.PIPE2;
import static dev.cleave.enclave.linux.Syscall.POLL;
import static dev.cleave.enclave.linux.Syscall.PPOLL;
import static dev.cleave.enclave.linux.Syscall.PRCTL;
import static dev.cleave.enclave.linux.Syscall.PREAD64;
import static dev.cleave.enclave.linux.Syscall.PRLIMIT64;
import static dev.cleave.enclave.linux.Syscall.PWRITE64;
import static dev.cleave.enclave.linux.Syscall.READ;
import static dev.cleave.enclave.linux.Syscall.READLINK;
import static dev.cleave.enclave.linux.Syscall.READLINKAT;
import static dev.cleave.enclave.linux.Syscall.READV;
import static dev.cleave.enclave.linux.Syscall.RECVFROM;
import static dev.cleave.enclave.linux.Syscall.RECVMSG;
import static dev.cleave.enclave.linux.Syscall.RENAME;
import static dev.cleave.enclave.linux.Syscall.RENAMEAT;
import static dev.cleave.enclave.linux.Syscall.RENAMEAT2;
import static dev.cleave.enclave.linux.Syscall.RESTART_SYSCALL;
import static dev.cleave.enclave.linux.Syscall.RMDIR;
import static dev.cleave.enclave.linux.Syscall.RSEQ;
import static dev.cleave.enclave.linux.Syscall.RT_SIGACTION;
import static dev.cleave.enclave.linux.Syscall.RT_SIGPROCMASK;
import static dev.cleave.enclave.linux.Syscall.RT_SIGRETURN;
import static dev.cleave.enclave.linux.Syscall.RT_SIGSUSPEND;
import static dev.cleave.enclave.linux.Syscall.SCHED_GETAFFINITY;
import static dev.cleave.enclave.linux.Syscall.SCHED_YIELD;
import static dev.cleave.enclave.linux.Syscall.SENDFILE;
import static dev.cleave.enclave.linux.Syscall.SENDMSG;
import static dev.cleave.enclave.linux.Syscall.SENDTO;
import static dev.cleave.enclave.linux.Syscall.SETSOCKOPT;
import static dev.cleave.enclave.linux.Syscall.SET_ROBUST_LIST;
import static dev.cleave.enclave.linux.Syscall.SHUTDOWN;
import static dev.cleave.enclave.linux.Syscall.SIGALTSTACK;
import static dev.cleave.enclave.linux.Syscall.SOCKET;
import static dev.cleave.enclave.linux.Syscall.SOCKETPAIR;
import static dev.cleave.enclave.linux.Syscall.STAT;
import static dev.cleave.enclave.linux.Syscall.STATFS;
import static dev.cleave.enclave.linux.Syscall.STATX;
import static dev.cleave.enclave.linux.Syscall.SYSINFO;
import static dev.cleave.enclave.linux.Syscall.TGKILL;
import static dev.cleave.enclave.linux.Syscall.TIMES;
import static dev.cleave.enclave.linux.Syscall.UNAME;
import static dev.cleave.enclave.linux.Syscall.UNLINK;
import static dev.cleave.enclave.linux.Syscall.UNLINKAT;
import static dev.cleave.enclave.linux.Syscall.WRITE;
import static dev.cleave.enclave.linux.Syscall.WRITEV;

import dev.cleave.boundary.Grants;
import java.util.ArrayList;
import java.util.List;

/** The system calls that an enclave may make, each with its reason. Any other gives EPERM. */
final class SeccompPolicy {
  /** Passes if the low 32 bits of one argument, masked, have a value. */
  record Test(int argument, int mask, int value) {}

  /** Allows a call that passes all the tests. */
  record Rule(Syscall call, List<Test> tests) {}

  private static final int CLONE_THREAD = 0x10000;
  private static final int CLONE_NEW_NAMESPACES = 0x7e020000;
  private static final int O_WRITE_CREATE_OR_TRUNCATE = 0x3 | 0x40 | 0x200;
  private static final int PR_SET_NAME = 15;
  private static final int FIONREAD = 0x541b;
  private static final int AF_UNIX = 1;
  private static final int F_SETFL = 4;
  private static final int RLIMIT_NOFILE = 7;
  private static final int F_GETLK = 5;
  private static final int F_SETLKW = 7;
  private static final int O_ACCESS = 3;
  private static final int O_WRONLY = 1;
  private static final int O_RDWR = 2;
  private static final int O_TRUNCATE = 0x200;
  private static final int AF_INET = 2;
  private static final int AF_INET6 = 10;
  private static final int SOCKET_KIND = 0xf;
  private static final int SOCK_STREAM = 1;
  private static final int MSG_FASTOPEN = 0x20000000;
  private static final int SOL_IP = 0;
  private static final int SOL_SOCKET = 1;
  private static final int SOL_TCP = 6;
  private static final int SOL_IPV6 = 41;
  private static final int IP_TOS = 1;
  private static final int IPV6_V6ONLY = 26;
  private static final int IPV6_TCLASS = 67;

  private final List<Rule> rules = new ArrayList<>();

  /** {@code hosts} is the descriptor of the folder through which hosts attach, or negative. */
  static List<Rule> forProcess(int pid, Grants grants, int hosts) {
    SeccompPolicy policy = new SeccompPolicy();
    // The heap, the code cache and malloc.
    policy.allow(BRK, MMAP, MUNMAP, MPROTECT, MREMAP, MADVISE, MEMBARRIER);
    // Locks, sleeps and clocks.
    policy.allow(FUTEX, SCHED_YIELD, NANOSLEEP, CLOCK_NANOSLEEP, RESTART_SYSCALL);
    policy.allow(CLOCK_GETTIME, CLOCK_GETRES, GETTIMEOFDAY, TIMES, GETRUSAGE);
    // Threads, but no processes.
    policy.allowIf(CLONE, 0, CLONE_THREAD | CLONE_NEW_NAMESPACES, CLONE_THREAD);
    policy.allow(SET_ROBUST_LIST, RSEQ, GETTID, EXIT, EXIT_GROUP);
    // Naming a thread. Any other prctl might make the process dumpable again.
    policy.allowIf(PRCTL, 0, -1, PR_SET_NAME);
    // The JVM signals its own threads, and may signal no other process.
    policy.allow(RT_SIGACTION, RT_SIGPROCMASK, RT_SIGRETURN, RT_SIGSUSPEND, SIGALTSTACK);
    policy.allowIf(TGKILL, 0, -1, pid);
    // What the JVM asks about itself and the machine.
    policy.allow(GETPID, GETUID, GETEUID, GETGID, GETEGID, UNAME, SYSINFO, GETCWD);
    policy.allow(SCHED_GETAFFINITY, GETCPU, GETRANDOM);
    // Classes, libraries and entropy. Landlock picks the files, but before ABI 3 it lets O_TRUNC
    // by.
    policy.allowIf(OPENAT, 2, O_WRITE_CREATE_OR_TRUNCATE, 0);
    policy.allow(READ, READV, PREAD64, LSEEK, GETDENTS64, CLOSE);
    policy.allow(FSTAT, STAT, LSTAT, NEWFSTATAT, STATX, ACCESS, FACCESSAT, FACCESSAT2);
    policy.allow(READLINK, READLINKAT);
    policy.allowIf(IOCTL, 1, -1, FIONREAD);
    // Duplicating a descriptor and its flags; not F_SETOWN, which would signal other processes.
    policy.allowIf(FCNTL, 1, ~3, 0);
    policy.allowIf(FCNTL, 1, -1, F_SETFL);
    // The doorbell, diagnostics and pipes within the process. Nothing else is open for writing.
    policy.allow(WRITE, WRITEV, PIPE, PIPE2, DUP, DUP2, DUP3);
    // NIO sets these up when its classes load. Without them, a refused connection would be a
    // NoClassDefFoundError and not an IOException. The pair cannot connect or send elsewhere.
    policy.allow(EPOLL_CREATE1, EPOLL_CTL, EPOLL_WAIT, EPOLL_PWAIT, EVENTFD2, POLL, PPOLL);
    // A selector asks how many files may be open.
    policy.allowIf(PRLIMIT64, is(0, 0), is(1, RLIMIT_NOFILE));
    policy.allowIf(SOCKETPAIR, is(0, AF_UNIX), new Test(1, SOCKET_KIND, SOCK_STREAM));
    if (hosts >= 0) {
      // A host's region and pipes, which exist already. Landlock holds it to that folder.
      policy.allowIf(OPENAT, is(0, hosts), new Test(2, O_WRITE_CREATE_OR_TRUNCATE & ~O_ACCESS, 0));
    }
    if (grants.has(Grants.Kind.READ) || grants.has(Grants.Kind.WRITE)) {
      policy.allowReading();
    }
    if (grants.has(Grants.Kind.WRITE) || grants.has(Grants.Kind.DEVICES)) {
      policy.allowWriting();
    }
    if (grants.has(Grants.Kind.DEVICES)) {
      // From ABI 5, Landlock limits this to the granted devices.
      policy.allow(IOCTL);
    }
    if (grants.has(Grants.Kind.CONNECT)) {
      policy.allowSockets();
    }
    return policy.rules;
  }

  /** Locks, copies between open files, and sizes of file systems. */
  private void allowReading() {
    for (int command = F_GETLK; command <= F_SETLKW; command++) {
      allowIf(FCNTL, is(1, command));
    }
    allow(SENDFILE, COPY_FILE_RANGE, STATFS, FSTATFS, MINCORE);
  }

  /** Landlock picks the files. It does not govern modes, owners or times, so those stay denied. */
  private void allowWriting() {
    allowIf(OPENAT, 2, O_ACCESS, O_WRONLY);
    allowIf(OPENAT, 2, O_ACCESS, O_RDWR);
    allowIf(OPENAT, 2, O_TRUNCATE, 0);
    allow(PWRITE64, FTRUNCATE, FALLOCATE, FSYNC, FDATASYNC, MSYNC);
    allow(MKDIR, MKDIRAT, RMDIR, UNLINK, UNLINKAT, RENAME, RENAMEAT, RENAMEAT2);
  }

  /**
   * TCP sockets that only the broker can connect. Nothing here takes an address, or sets a route.
   */
  private void allowSockets() {
    for (int family : new int[] {AF_INET, AF_INET6}) {
      allowIf(SOCKET, is(0, family), new Test(1, SOCKET_KIND, SOCK_STREAM), is(2, 0));
    }
    allow(GETSOCKOPT, GETSOCKNAME, GETPEERNAME, SHUTDOWN, RECVFROM, RECVMSG);
    // With MSG_FASTOPEN, sending would connect.
    allowIf(SENDMSG, 2, MSG_FASTOPEN, 0);
    allowIf(SENDTO, 3, MSG_FASTOPEN, 0);
    allowIf(SETSOCKOPT, is(1, SOL_SOCKET));
    allowIf(SETSOCKOPT, is(1, SOL_TCP));
    allowIf(SETSOCKOPT, is(1, SOL_IP), is(2, IP_TOS));
    allowIf(SETSOCKOPT, is(1, SOL_IPV6), is(2, IPV6_V6ONLY));
    allowIf(SETSOCKOPT, is(1, SOL_IPV6), is(2, IPV6_TCLASS));
  }

  private static Test is(int argument, int value) {
    return new Test(argument, -1, value);
  }

  private void allow(Syscall... calls) {
    for (Syscall call : calls) {
      allowIf(call);
    }
  }

  private void allowIf(Syscall call, int argument, int mask, int value) {
    allowIf(call, new Test(argument, mask, value));
  }

  private void allowIf(Syscall call, Test... tests) {
    rules.add(new Rule(call, List.of(tests)));
  }
}
