# The files are those of the Debian packages, already in place. Nothing may strip or repack them: the start-up cache
# holds the jars' sizes and times.
%global __os_install_post %{nil}
%global _build_id_links none

Name: rdmawatch
Version: @VERSION@
Release: 1
Summary: Agent for InfiniBand, RoCE and EFA networks
License: Apache-2.0 AND GPL-2.0-only WITH Classpath-exception-2.0 AND MIT AND MIT-0 AND BSD-3-Clause AND MPL-2.0
Packager: @PACKAGER@
AutoReqProv: no
Requires: glibc >= @GLIBC@, bash, coreutils
Requires(post): /usr/sbin/useradd, coreutils
Recommends: libibumad

%description
Exports the counters of RDMA ports to Prometheus and CloudWatch, says whether
a node is fit to run a job, and finds the bad links of an InfiniBand fabric.
It brings its own Java runtime.

%package infiniband-exporter
Summary: Stand-in for infiniband_exporter
License: Apache-2.0
BuildArch: noarch
AutoReqProv: no
Requires: rdmawatch >= @VERSION@
Recommends: infiniband-diags
Provides: infiniband_exporter = 1.0
Obsoletes: infiniband_exporter < 1.0

%description infiniband-exporter
Runs rdmawatch under the command name, systemd unit and options file of
infiniband_exporter.

%install
cp -al "%{stage}/rdmawatch/." "%{stage}/rdmawatch-infiniband-exporter/." "%{buildroot}"
# Were this file not ours, rpm would move it aside when it removes the package that we replace.
mkdir -p "%{buildroot}/etc/sysconfig"
echo '#OPTIONS="--collector.hca"' >"%{buildroot}/etc/sysconfig/infiniband_exporter"

%post
%include hooks.sh
add_user_and_state
if [ "$1" = 1 ]; then enable_agent; fi

%preun
%include hooks.sh
if [ "$1" = 0 ]; then stop_agent && disable_agent; fi

%postun
%include hooks.sh
if [ "$1" = 0 ]; then reload_units; else refresh_agent; fi

%posttrans infiniband-exporter
%include hooks.sh
reload_units
refresh_exporters

%preun infiniband-exporter
%include hooks.sh
if [ "$1" = 0 ]; then stop_exporters; fi

%files -f %{stage}/rdmawatch.files

%files infiniband-exporter -f %{stage}/rdmawatch-infiniband-exporter.files
%config(noreplace) /etc/sysconfig/infiniband_exporter
