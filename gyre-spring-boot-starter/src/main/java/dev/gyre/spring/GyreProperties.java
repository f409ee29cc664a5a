package dev.gyre.spring;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The pool's settings. One that is not set keeps the builder's default.
 *
 * @param enabled Whether to start a pool.
 * @param modules Folder of modules: "classpath:" and a folder on the class path, or a path.
 * @param runtimes Number of runtimes. Defaults to the number of processors, up to 4.
 * @param callsPerRuntime Number of calls that a runtime takes at once.
 * @param queueLength Number of calls that may wait before more are refused.
 * @param deadline Time that a call may take, with its wait. Defaults to a minute.
 * @param shutdownGrace Time that accepted calls get to end when the application stops.
 * @param preload Modules that each runtime loads before it takes calls.
 * @param env Variables for process.env.
 * @param heapLimit Memory that a runtime may hold.
 * @param resultLimit Size that a result may have.
 * @param isolated Whether each runtime is a child JVM.
 * @param javaHome JDK of the child JVMs.
 * @param jvmOptions Options of the child JVMs.
 * @param inspectPort Loopback port on which Chrome DevTools can attach.
 */
@ConfigurationProperties(prefix = "gyre", ignoreUnknownFields = false)
record GyreProperties(
    @DefaultValue("true") boolean enabled,
    @DefaultValue("classpath:js") String modules,
    @Nullable Integer runtimes,
    @DefaultValue("1") int callsPerRuntime,
    @DefaultValue("200") int queueLength,
    @Nullable Duration deadline,
    @DefaultValue("30s") Duration shutdownGrace,
    @DefaultValue List<String> preload,
    @DefaultValue Map<String, String> env,
    @Nullable DataSize heapLimit,
    @Nullable DataSize resultLimit,
    @DefaultValue("false") boolean isolated,
    @Nullable String javaHome,
    @DefaultValue List<String> jvmOptions,
    @Nullable Integer inspectPort,
    @DefaultValue Allow allow) {

  /**
   * What scripts may reach.
   *
   * @param read Files and folders that scripts may read.
   * @param write Files and folders that scripts may read and change.
   * @param connect Addresses that scripts may connect to, as host:port. Port 0 stands for any.
   * @param listen Addresses that scripts may listen on, as host:port. Port 0 stands for any.
   * @param env Variables of the JVM that scripts may see.
   * @param workers Whether scripts may start worker threads.
   */
  record Allow(
      @DefaultValue List<String> read,
      @DefaultValue List<String> write,
      @DefaultValue List<String> connect,
      @DefaultValue List<String> listen,
      @DefaultValue List<String> env,
      @DefaultValue("false") boolean workers) {}
}
