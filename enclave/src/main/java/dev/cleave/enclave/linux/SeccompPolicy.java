package dev.cleave.enclave.linux;

import static dev.cleave.enclave.linux.Syscall.ACCESS;
import static dev.cleave.enclave.linux.Syscall.BRK;
import static dev.cleave.enclave.linux.Syscall.CLOCK_GETRES;
import static dev.cleave.enclave.linux.Syscall.CLOCK_GETTIME;
import static dev.cleave.enclave.linux.Syscall.CLOCK_NANOSLEEP;
import static dev.cleave.enclave.linux.Syscall.CLONE;
import static dev.cleave.enclave.linux.Syscall.CLOSE;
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
import static dev.cleave.enclave.linux.Syscall.FCNTL;
import static dev.cleave.enclave.linux.Syscall.FSTAT;
import static dev.cleave.enclave.linux.Syscall.FUTEX;
import static dev.cleave.enclave.linux.Syscall.GETCPU;
import static dev.cleave.enclave.linux.Syscall.GETCWD;
import static dev.cleave.enclave.linux.Syscall.GETDENTS64;
import static dev.cleave.enclave.linux.Syscall.GETEGID;
import static dev.cleave.enclave.linux.Syscall.GETEUID;
import static dev.cleave.enclave.linux.Syscall.GETGID;
import static dev.cleave.enclave.linux.Syscall.GETPID;
import static dev.cleave.enclave.linux.Syscall.GETRANDOM;
import static dev.cleave.enclave.linux.Syscall.GETRUSAGE;
import static dev.cleave.enclave.linux.Syscall.GETTID;
import static dev.cleave.enclave.linux.Syscall.GETTIMEOFDAY;
import static dev.cleave.enclave.linux.Syscall.GETUID;
import static dev.cleave.enclave.linux.Syscall.IOCTL;
import static dev.cleave.enclave.linux.Syscall.LSEEK;
import static dev.cleave.enclave.linux.Syscall.LSTAT;
import static dev.cleave.enclave.linux.Syscall.MADVISE;
import static dev.cleave.enclave.linux.Syscall.MEMBARRIER;
import static dev.cleave.enclave.linux.Syscall.MMAP;
import static dev.cleave.enclave.linux.Syscall.MPROTECT;
import static dev.cleave.enclave.linux.Syscall.MREMAP;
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
import static dev.cleave.enclave.linux.Syscall.READ;
import static dev.cleave.enclave.linux.Syscall.READLINK;
import static dev.cleave.enclave.linux.Syscall.READLINKAT;
import static dev.cleave.enclave.linux.Syscall.READV;
import static dev.cleave.enclave.linux.Syscall.RESTART_SYSCALL;
import static dev.cleave.enclave.linux.Syscall.RSEQ;
import static dev.cleave.enclave.linux.Syscall.RT_SIGACTION;
import static dev.cleave.enclave.linux.Syscall.RT_SIGPROCMASK;
import static dev.cleave.enclave.linux.Syscall.RT_SIGRETURN;
import static dev.cleave.enclave.linux.Syscall.RT_SIGSUSPEND;
import static dev.cleave.enclave.linux.Syscall.SCHED_GETAFFINITY;
import static dev.cleave.enclave.linux.Syscall.SCHED_YIELD;
import static dev.cleave.enclave.linux.Syscall.SET_ROBUST_LIST;
import static dev.cleave.enclave.linux.Syscall.SIGALTSTACK;
import static dev.cleave.enclave.linux.Syscall.SOCKETPAIR;
import static dev.cleave.enclave.linux.Syscall.STAT;
import static dev.cleave.enclave.linux.Syscall.STATX;
import static dev.cleave.enclave.linux.Syscall.SYSINFO;
import static dev.cleave.enclave.linux.Syscall.TGKILL;
import static dev.cleave.enclave.linux.Syscall.TIMES;
import static dev.cleave.enclave.linux.Syscall.UNAME;
import static dev.cleave.enclave.linux.Syscall.WRITE;
import static dev.cleave.enclave.linux.Syscall.WRITEV;

import java.util.ArrayList;
import java.util.List;

/** The system calls that an enclave may make, each with its reason. Any other gives EPERM. */
final class SeccompPolicy {
  /** Allows a call if the low 32 bits of one argument, masked, have a value. */
  record Rule(Syscall call, int argument, int mask, int value) {}

  private static final int CLONE_THREAD = 0x10000;
  private static final int CLONE_NEW_NAMESPACES = 0x7e020000;
  private static final int O_WRITE_CREATE_OR_TRUNCATE = 0x3 | 0x40 | 0x200;
  private static final int PR_SET_NAME = 15;
  private static final int FIONREAD = 0x541b;
  private static final int AF_UNIX = 1;
  private static final int F_SETFL = 4;

  private final List<Rule> rules = new ArrayList<>();

  static List<Rule> forProcess(int pid) {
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
    policy.allowIf(SOCKETPAIR, 0, -1, AF_UNIX);
    return policy.rules;
  }

  private void allow(Syscall... calls) {
    for (Syscall call : calls) {
      allowIf(call, 0, 0, 0);
    }
  }

  private void allowIf(Syscall call, int argument, int mask, int value) {
    rules.add(new Rule(call, argument, mask, value));
  }
}
