package dev.cleave.enclave.linux;

/** The system calls that Cleave makes or allows, with their numbers on each architecture. */
public enum Syscall {
  ACCESS(21, Syscall.ABSENT),
  BPF(321, 280),
  BRK(12, 214),
  CLOCK_GETRES(229, 114),
  CLOCK_GETTIME(228, 113),
  CLOCK_NANOSLEEP(230, 115),
  CLONE(56, 220),
  CLONE3(435, 435),
  CLOSE(3, 57),
  DUP(32, 23),
  DUP2(33, Syscall.ABSENT),
  DUP3(292, 24),
  EPOLL_CREATE1(291, 20),
  EPOLL_CTL(233, 21),
  EPOLL_PWAIT(281, 22),
  EPOLL_WAIT(232, Syscall.ABSENT),
  EVENTFD2(290, 19),
  EXECVE(59, 221),
  EXIT(60, 93),
  EXIT_GROUP(231, 94),
  FACCESSAT(269, 48),
  FACCESSAT2(439, 439),
  FCNTL(72, 25),
  FSTAT(5, 80),
  FUTEX(202, 98),
  GETCPU(309, 168),
  GETCWD(79, 17),
  GETDENTS64(217, 61),
  GETEGID(108, 177),
  GETEUID(107, 175),
  GETGID(104, 176),
  GETPID(39, 172),
  GETRANDOM(318, 278),
  GETRUSAGE(98, 165),
  GETTID(186, 178),
  GETTIMEOFDAY(96, 169),
  GETUID(102, 174),
  IOCTL(16, 29),
  LANDLOCK_ADD_RULE(445, 445),
  LANDLOCK_CREATE_RULESET(444, 444),
  LANDLOCK_RESTRICT_SELF(446, 446),
  LSEEK(8, 62),
  LSTAT(6, Syscall.ABSENT),
  MADVISE(28, 233),
  MEMBARRIER(324, 283),
  MMAP(9, 222),
  MPROTECT(10, 226),
  MREMAP(25, 216),
  MUNMAP(11, 215),
  NANOSLEEP(35, 101),
  NEWFSTATAT(262, 79),
  OPENAT(257, 56),
  PIPE(22, Syscall.ABSENT),
  PIPE2(293, 59),
  POLL(7, Syscall.ABSENT),
  PPOLL(271, 73),
  PRCTL(157, 167),
  PREAD64(17, 67),
  PRLIMIT64(302, 261),
  READ(0, 63),
  READLINK(89, Syscall.ABSENT),
  READLINKAT(267, 78),
  READV(19, 65),
  RESTART_SYSCALL(219, 128),
  RSEQ(334, 293),
  RT_SIGACTION(13, 134),
  RT_SIGPROCMASK(14, 135),
  RT_SIGRETURN(15, 139),
  RT_SIGSUSPEND(130, 133),
  SCHED_GETAFFINITY(204, 123),
  SCHED_YIELD(24, 124),
  SECCOMP(317, 277),
  SETSID(112, 157),
  SET_ROBUST_LIST(273, 99),
  SIGALTSTACK(131, 132),
  SOCKETPAIR(53, 199),
  STAT(4, Syscall.ABSENT),
  STATX(332, 291),
  SYSINFO(99, 179),
  TGKILL(234, 131),
  TIMES(100, 153),
  UNAME(63, 160),
  WRITE(1, 64),
  WRITEV(20, 66);

  /** The number of a call that an architecture does not have. */
  static final int ABSENT = -1;

  private final int x86;
  private final int arm;

  Syscall(int x86, int arm) {
    this.x86 = x86;
    this.arm = arm;
  }

  int number(Architecture architecture) {
    return architecture == Architecture.X86_64 ? x86 : arm;
  }
}
