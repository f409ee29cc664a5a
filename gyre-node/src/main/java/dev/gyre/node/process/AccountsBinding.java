package dev.gyre.node.process;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Refusal;
import dev.gyre.node.machine.Facts;
import dev.gyre.node.machine.OsProcess;
import dev.gyre.os.Accounts;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whom the process runs as. A change gives the code of its failure. */
@Binding("process/accounts")
final class AccountsBinding {
  private final Facts facts;
  private final OsProcess process;

  AccountsBinding(Host host) {
    facts = host.machine().facts();
    process = host.machine().process();
  }

  @Js
  Facts.@Nullable Account user() throws IOException {
    return facts.user();
  }

  @Js
  Facts.@Nullable Account userNamed(String name) throws IOException {
    return facts.user(name);
  }

  @Js
  Facts.@Nullable Account userWithId(int uid) throws IOException {
    return facts.user(uid);
  }

  @Js
  long id(Accounts.Id which) throws IOException {
    return facts.id(which);
  }

  @Js
  List<Long> groups() throws IOException {
    return facts.groups();
  }

  @Js
  @Nullable Integer findGroup(String name) throws IOException {
    return facts.groupId(name);
  }

  @Js
  @Nullable String setId(Accounts.Id which, int value) {
    return Refusal.of(() -> process.setId(which, value));
  }

  @Js
  @Nullable String setGroups(List<Integer> groups) {
    return Refusal.of(() -> process.setGroups(groups));
  }

  @Js
  @Nullable String joinGroupsOf(String user, int extra) {
    return Refusal.of(() -> process.joinGroupsOf(user, extra));
  }
}
