package dev.cleave.service;

import java.util.Collections;

import java.nio.file.attribute.PosixFilePermission;
import java.util.stream.Stream;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import java.util.ArrayList;
import java.util.List;

/** The users who may attach, and the check that none of them can change the service's files. */
final class Users {
  private static final int WRITABLE_BY_OTHERS = 0022;
  private static final int STICKY = 01000;

  private final UserPrincipal own;
  private final UserPrincipal root;
  private final List<UserPrincipal> allowed;

  private Users(UserPrincipal own, List<UserPrincipal> allowed) throws IOException {
    this.own = own;
    this.allowed = allowed;
    root = lookUp("0");
  }

  static Users named(List<String> names) throws IOException {
    UserPrincipal own = Files.getOwner(Path.of("/proc/self"));
    return new Users(own, names.isEmpty() ? List.of(own) : lookUp(names));
  }

  static List<UserPrincipal> lookUp(List<String> names) throws IOException {
    List<UserPrincipal> users = new ArrayList<>();
    for (String name : names) {
      users.add(lookUp(name));
    }
    return users;
  }

  private static UserPrincipal lookUp(String name) throws IOException {
    try {
      return FileSystems.getDefault().getUserPrincipalLookupService().lookupPrincipalByName(name);
    } catch (UserPrincipalNotFoundException e) {
      throw new IOException(
          "There is no user \"" + name + "\". Give a user by name or number.", e);
    }
  }

  boolean admit(UserPrincipal user) {
    return allowed.contains(user);
  }

  /** Such a host can read the root key. */
  boolean includeOwn() {
    return admit(own) || admit(root);
  }

  /**
   * Refuses a path if another user could replace it or any folder above it. Whoever swaps an image
   * runs code as the service.
   */
  void requireOutOfReach(Path path) throws IOException {
    for (Path start : List.of(path, path.toRealPath())) {
      requireOwn(start, false);
      for (Path folder = start.getParent(); folder != null; folder = folder.getParent()) {
        requireOwn(folder, true);
      }
    }
  }

  /** In a sticky folder, others can add files but cannot replace this user's. */
  void requireOwn(Path path, boolean mayBeSticky) throws IOException {
    if (!includeOthers()) {
      return;
    }
    UserPrincipal owner = Files.getOwner(path, NOFOLLOW_LINKS);
    int mode = (Integer) Files.getAttribute(path, "unix:mode", NOFOLLOW_LINKS);
    if (!owner.equals(own) && !owner.equals(root)) {
      throw new IOException(
          path
              + " belongs to "
              + owner.getName()
              + ", who could change what the service runs. Give it to root with chown.");
    }
    if ((mode & WRITABLE_BY_OTHERS) != 0
        && !Files.isSymbolicLink(path)
        && !(mayBeSticky && (mode & STICKY) != 0)
        && !isReadOnly(path)) {
      throw new IOException(
          "Other users can write to "
              + path
              + ", and so change what the service runs. Run chmod go-w on it, or use another"
              + " place.");
    }
  }

  private boolean includeOthers() {
    return !allowed.stream().allMatch(user -> user.equals(own) || user.equals(root));
  }

  /** Kubernetes mounts its secrets and settings so, with modes that allow all. */
  private static boolean isReadOnly(Path path) {
    try {
      return Files.getFileStore(path).isReadOnly();
    } catch (IOException unknownMount) {
      return false;
    }
  }

  /** Refuses a file or folder of secrets that a host could read or change. */
  void requirePrivate(Path given) throws IOException {
    Path path = given.toAbsolutePath();
    requireOutOfReach(path);
    if (Files.isDirectory(path)) {
      try (Stream<Path> files = Files.list(path)) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          requirePrivate(file);
        }
      }
      return;
    }
    Path real = path.toRealPath();
    boolean exposed = Files.getPosixFilePermissions(real).contains(PosixFilePermission.OTHERS_READ);
    for (Path folder = real.getParent(); folder != null; folder = folder.getParent()) {
      exposed &= Files.getPosixFilePermissions(folder).contains(PosixFilePermission.OTHERS_EXECUTE);
    }
    if (exposed && includeOthers()) {
      throw new IOException(
          "Every user can read " + path + ". Run chmod o-r on it, or mount it with defaultMode: 0440.");
    }
  }

  /** Refuses a folder for the socket that no other user could get into. */
  void requireEnterable(Path path) throws IOException {
    for (Path folder = path.toRealPath(); folder != null && includeOthers(); folder = folder.getParent()) {
      if (Collections.disjoint(
          Files.getPosixFilePermissions(folder), List.of(PosixFilePermission.GROUP_EXECUTE, PosixFilePermission.OTHERS_EXECUTE))) {
        throw new IOException(
            "Other users cannot enter " + folder + ", so no host could attach. Give --socket a path elsewhere.");
      }
    }
  }
}
