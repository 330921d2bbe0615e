package dev.cleave.service;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.cleave.service.secrets.Source;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.UserPrincipal;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The users who may attach, and the check that none of them can change the service's files. */
final class Users implements Source.Guard {
  private static final int WRITABLE_BY_OTHERS = 0022;
  private static final int STICKY = 01000;
  private static final int READ = 4;
  private static final int ENTER = 1;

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
      throw new IOException("There is no user \"" + name + "\". Give a user by name or number.", e);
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

  @Override
  public void requireFixed(Path given) throws IOException {
    for (Path path : withFiles(given)) {
      requireOutOfReach(path);
    }
  }

  private static List<Path> withFiles(Path given) throws IOException {
    Path path = given.toAbsolutePath();
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    try (Stream<Path> files = Files.list(path)) {
      return Stream.concat(Stream.of(path), files.filter(Files::isRegularFile)).toList();
    }
  }

  @Override
  public void requirePrivate(Path given) throws IOException {
    requireFixed(given);
    for (Path file : withFiles(given).stream().filter(Files::isRegularFile).toList()) {
      if (includeOthers() && isReadable(file, Set.of())) {
        throw new IOException(
            "Every user can read "
                + file
                + ". Run chmod o-r on it, or mount it with defaultMode: 0440.");
      }
      for (UserPrincipal user : allowed) {
        if (!user.equals(own)
            && !user.equals(root)
            && isReadable(file, Groups.of(user.getName()))) {
          throw new IOException(
              "The host's user "
                  + user.getName()
                  + " can read "
                  + file
                  + " through a group. Run chmod go-r on it, or give it the service's own group.");
        }
      }
    }
  }

  /** For a user who owns nothing on the way. */
  private static boolean isReadable(Path file, Set<String> groups) throws IOException {
    int needed = READ;
    for (Path path = file.toRealPath(); path != null; path = path.getParent(), needed = ENTER) {
      int mode = (Integer) Files.getAttribute(path, "unix:mode");
      boolean member = groups.contains(Files.getAttribute(path, "unix:gid").toString());
      if (((member ? mode >> 3 : mode) & needed) == 0) {
        return false;
      }
    }
    return true;
  }

  /** Refuses a folder for the socket that no other user could get into. */
  void requireEnterable(Path path) throws IOException {
    for (Path folder = path.toRealPath();
        folder != null && includeOthers();
        folder = folder.getParent()) {
      if (Collections.disjoint(
          Files.getPosixFilePermissions(folder),
          List.of(PosixFilePermission.GROUP_EXECUTE, PosixFilePermission.OTHERS_EXECUTE))) {
        throw new IOException(
            "Other users cannot enter "
                + folder
                + ", so no host could attach. Give --socket a path elsewhere.");
      }
    }
  }
}
