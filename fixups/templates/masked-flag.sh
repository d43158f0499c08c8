# shellcheck shell=sh
# cucanary_without_masked FLAGS HEAD TAIL: sets cucanary_list to the flags without one that holds a secret.
cucanary_without_masked() {
    cucanary_list=" $1 "
    while :; do
        case $cucanary_list in
        *"$2"*"$3"*) cucanary_list="${cucanary_list%%"$2"*} ${cucanary_list#*"$2"*"$3"}" ;;
        *) break ;;
        esac
    done
    cucanary_list=${cucanary_list#" "}
    cucanary_list=${cucanary_list%" "}
}
