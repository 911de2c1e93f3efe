package io.rdmawatch.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.RunningAgent;
import io.rdmawatch.testing.SysfsTree;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackagesIT {
    private static final String SETTING = "health.min-ports: 1";

    @TempDir
    Path folder;

    @Test
    void theDebInstallsUpgradesAndRemovesKeepingConfigAndState() throws Exception {
        var host = new SysfsTree(folder);
        host.infiniBand("mlx5_0");
        try (var node = new PrivateRoot(folder)) {
            node.bash("""
                    for tool in systemctl deb-systemd-invoke; do
                      printf '#!/bin/sh\\necho "$*" >>/tmp/asked\\nexec /usr/bin/%s "$@"\\n' $tool >/usr/sbin/$tool; chmod +x /usr/sbin/$tool
                    done
                    """ + withoutManualIndex() + "dpkg -i /dist/rdmawatch_*.deb");
            assertThat(node.bash("cat /tmp/asked; systemctl is-enabled rdmawatch")
                            .lines())
                    .as("without a running systemd, nothing is started")
                    .containsExactly("--quiet --no-reload enable rdmawatch.service", "enabled");

            node.bash("echo '" + SETTING + "' >>/etc/rdmawatch/config.yml");
            assertThat(node.bash("umask 077; " + check(host)))
                    .contains("HEALTHY", "CheckCommand source: shared objects file");
            assertThat(node.bash("stat -c %U:%G /var/lib/rdmawatch/*").lines()).containsOnly("rdmawatch:rdmawatch");
            theUnitsCommandServes(node, host);
            udevGivesTheDeviceOnlyOnceAllowed(node);
            sudoAllowsOnlyCommandsThatRead(node);
            String kept = "sha256sum /etc/rdmawatch/config.yml /var/lib/rdmawatch/*";
            String before = node.bash(kept);

            assertThat(node.bash("""
                    mkdir -p /run/systemd/system; rm -f /usr/sbin/policy-rc.d
                    dpkg-deb --raw-extract /dist/rdmawatch_*.deb /next && sed -i 's/^Version: .*/Version: 999/' /next/DEBIAN/control
                    dpkg-deb -Znone --build /next /next.deb && dpkg -i /next.deb && rm -r /next /next.deb
                    dpkg-query --show rdmawatch
                    """)).endsWith("rdmawatch\t999\n");
            assertThat(node.bash(kept)).isEqualTo(before);

            assertThat(node.bash("cat /tmp/asked")).contains("daemon-reload", "try-restart rdmawatch.service");

            node.bash("dpkg --remove rdmawatch; test ! -e /usr/bin/rdmawatch; test ! -e /usr/lib/rdmawatch");
            assertThat(node.bash(kept)).isEqualTo(before);
            assertThat(node.bash("cat /tmp/asked"))
                    .contains("stop rdmawatch-drain.timer rdmawatch.socket rdmawatch.service");
            node.bash("dpkg --purge rdmawatch");
            assertThat(node.bash("find /etc /var/lib -maxdepth 4 -name 'rdmawatch*'"))
                    .isEmpty();
        }
    }

    @Test
    void theRpmsInstallWithValidUnitsAndLeaveAnExportersPortAlone() throws Exception {
        var host = new SysfsTree(folder);
        host.infiniBand("mlx5_0");
        try (var node = new PrivateRoot(folder)) {
            // This machine's rpm knows none of its packages, so it cannot check dependencies.
            assertThat(node.bash("""
                    mkdir -p /etc/sysconfig /etc/systemd/system/multi-user.target.wants
                    echo 'OPTIONS="--sudo"' >/etc/sysconfig/infiniband_exporter
                    ln -s /usr/lib/systemd/system/infiniband_exporter@.service /etc/systemd/system/multi-user.target.wants/infiniband_exporter@root.service
                    rpm --install --nodeps /dist/*.rpm
                    """)).contains("rdmawatch.service is not enabled");
            assertThat(node.bash("systemctl is-enabled rdmawatch || cat /etc/sysconfig/infiniband_exporter")
                            .lines())
                    .containsExactly("disabled", "OPTIONS=\"--sudo\"");
            assertThat(node.bash("infiniband_exporter --help")).contains("--exporter.runonce");
            assertThat(node.bash(check(host))).contains("CheckCommand source: shared objects file");

            assertThat(node.bash("""
                    systemd-analyze verify rdmawatch.service rdmawatch.socket rdmawatch-drain.service rdmawatch-drain.timer infiniband_exporter@root.service
                    cd /usr/share/rdmawatch/examples && visudo --check --quiet --file sudoers
                    install -D -m 0644 sudo.conf /etc/systemd/system/rdmawatch.service.d/sudo.conf
                    systemd-analyze verify --man=no rdmawatch.service
                    """)).isEmpty();

            node.bash("echo '" + SETTING
                    + "' >>/etc/rdmawatch/config.yml; rpm --reinstall --nodeps /dist/rdmawatch-[0-9]*.rpm");
            assertThat(node.bash("tail -n 1 /etc/rdmawatch/config.yml")).contains(SETTING);
            node.bash(
                    "rpm --erase --nodeps rdmawatch rdmawatch-infiniband-exporter; test ! -e /usr/lib/rdmawatch; test -s /var/lib/rdmawatch/state.json");
        }
    }

    @Test
    void bothFormatsHoldTheSameFiles() throws Exception {
        assertThat(rpmFiles("rdmawatch-[0-9]*.rpm"))
                .isEqualTo(debFiles("rdmawatch_*.deb"))
                .contains(
                        "/usr/lib/udev/rules.d/70-rdmawatch.rules",
                        "/usr/share/rdmawatch/integrations/slurm/rdmawatch-health");
        assertThat(rpmFiles("*exporter*.rpm"))
                .isEqualTo("/etc/sysconfig/infiniband_exporter\n" + debFiles("*exporter*.deb"));
    }

    @Test
    void theyRunOnTheGlibcOfRhel8() throws Exception {
        String minor = Dist.bash(
                "dpkg-deb --field \"$1\" Depends | grep -oP 'libc6 \\(>= 2\\.\\K\\d+'", Dist.file("rdmawatch_*.deb"));

        assertThat(Integer.parseInt(minor.strip())).isLessThanOrEqualTo(28);
    }

    @Test
    void lintianFindsNoError() throws Exception {
        assertThat(Dist.bash(
                        "lintian --fail-on error \"$@\"", Dist.file("rdmawatch_*.deb"), Dist.file("*exporter*.deb")))
                .doesNotContain("E: ");
    }

    @Test
    void everyKeyThatTheConfigSuggestsIsKnown() throws Exception {
        Path config = Files.writeString(
                folder.resolve("config.yml"),
                Files.readString(Path.of("packaging/config.yml")).replaceAll("(?m)^#(?=\\w)", ""));

        assertThat(Files.readString(config)).contains("\nfabric: true");
        assertThat(Run.rdmawatch("events", "--config.file=" + config, "--state.dir=" + folder))
                .satisfies(run -> assertThat(run.exitCode()).as(run.err()).isZero());
    }

    private static void theUnitsCommandServes(PrivateRoot node, SysfsTree host) throws Exception {
        List<String> command = List.of(node.bash("sed -n 's/^ExecStart=//p' /usr/lib/systemd/system/rdmawatch.service")
                .strip()
                .split(" "));
        Map<String, String> variables = Map.of(
                "RDMAWATCH_WEB_LISTEN_ADDRESS",
                "127.0.0.1:0",
                "RDMAWATCH_PATH_SYSFS",
                host.sysfs().toString());
        try (RunningAgent agent = RunningAgent.launch(node.command("rdmawatch:rdmawatch", variables, command))) {
            Await.until(
                    "it has a verdict",
                    () -> agent.scrape().getOrDefault("rdmawatch_node_health{verdict=\"healthy\"}", 0.0) == 1);
            assertThat(agent.scrape()).containsEntry("rdmawatch_state_faults", 0.0);
        }
    }

    /** On a made-up device, since the private root has neither the machine's sysfs nor its /dev. */
    private static void udevGivesTheDeviceOnlyOnceAllowed(PrivateRoot node) throws Exception {
        assertThat(node.bash("""
                device=/sys/devices/virtual/infiniband_mad/umad0
                mkdir -p $device /sys/class/infiniband_mad /dev/infiniband
                ln -s ../../../../class/infiniband_mad $device/subsystem
                printf '%s\\n' MAJOR=231 MINOR=0 DEVNAME=infiniband/umad0 >$device/uevent
                mknod -m 600 /dev/infiniband/umad0 c 231 0
                apply() { SYSTEMD_DEVICE_VERIFY_SYSFS=0 udevadm test $device 2>&1 | grep -cE '70-rdmawatch.rules.* (GROUP|MODE)' || true; }
                apply; touch /etc/rdmawatch/allow-umad; apply
                """).lines()).containsExactly("0", "2");
    }

    private static void sudoAllowsOnlyCommandsThatRead(PrivateRoot node) throws Exception {
        assertThat(node.bash("""
                install -m 0440 /usr/share/rdmawatch/examples/sudoers /etc/sudoers.d/rdmawatch
                echo 'Defaults !fqdn' >/etc/sudoers.d/00-no-lookups
                for line in 'ibnetdiscover --ports' 'perfquery -l -x -G 0x0002c903 1,2' 'perfquery -E 12 7' 'perfquery -l -x -G 0x0002c903 1 -R'; do
                  sudo --list --other-user=rdmawatch $line >/dev/null 2>&1 && echo allowed || echo refused
                done
                rm /etc/sudoers.d/rdmawatch
                """).lines()).containsExactly("allowed", "allowed", "allowed", "refused");
    }

    /** Indexing all of this machine's manual pages again would take longer than the test. */
    private static String withoutManualIndex() {
        return "rm -f /var/lib/man-db/auto-update\n";
    }

    private static String check(SysfsTree host) {
        return "RDMAWATCH_JAVA_OPTS=-Xlog:class+load rdmawatch check " + host.flag()
                + " | grep -E 'HEALTHY|command.CheckCommand '";
    }

    private static String debFiles(String glob) throws Exception {
        return Dist.bash("dpkg-deb --fsys-tarfile \"$1\" | tar t | grep -v '/$' | cut -c2- | sort", Dist.file(glob));
    }

    private static String rpmFiles(String glob) throws Exception {
        return Dist.bash(
                "rpm --dbpath \"$2\" -qp --qf '[%{FILEMODES:perms} %{FILENAMES}\\n]' \"$1\" | grep -v ^d | cut -d' ' -f2 | sort",
                Dist.file(glob), Path.of("target/rpm-database").toAbsolutePath());
    }
}
