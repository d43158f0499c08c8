# make dist && rpmbuild -tb build/cucanary-VERSION.tar.gz
# "--with static" adds cucanary-static, where the static libraries can be had.
%bcond_with static

Name:           cucanary
Version:        0.3.0
Release:        1%{?dist}
Summary:        Check and fix a CUDA and MPI toolchain
License:        MIT
Source0:        %{name}-%{version}.tar.gz

BuildRequires:  diffutils
BuildRequires:  gcc
BuildRequires:  gcc-c++
BuildRequires:  libstdc++-static
BuildRequires:  libunistring-devel
BuildRequires:  make
BuildRequires:  pkgconfig(jansson) >= 2.11
BuildRequires:  pkgconfig(libelf)
BuildRequires:  pkgconfig(libmd)
BuildRequires:  pkgconfig(libseccomp)
BuildRequires:  pkgconfig(libpcre2-8)
BuildRequires:  pkgconfig(yaml-0.1)
BuildRequires:  pkgconfig(zlib)

# The same in both steps, because other flags would build everything again.
%global settings CFLAGS="%{optflags}" LDFLAGS="%{?build_ldflags}" PREFIX=%{_prefix} DOCDIR=%{_docdir}/%{name}

%description
Tells whether a machine or an image can build CUDA, relocatable device code
and MPI programs, names the cause when it cannot, and writes a fix that it
has proven.

%prep
%setup -q

%build
%make_build %{settings} all %{?with_static:static}

%install
%make_install %{settings}

%files
%{_bindir}/cucanary*
%{_mandir}/man1/cucanary.1*
%{_datadir}/bash-completion/completions/cucanary
%{_datadir}/zsh/site-functions/_cucanary
%{_datadir}/cucanary/
%doc %{_docdir}/%{name}/
%license LICENSE
