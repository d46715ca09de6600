# Completes tracelane and tracelane-cli from their --help.

function __tracelane_options
    LANGUAGE=C $argv --help 2>/dev/null |
        string replace --regex --filter '^  (?:-., )?(--[a-z0-9-]+)\S* *' '$1\t'
end

function __tracelane_commands
    LANGUAGE=C $argv --help 2>/dev/null | sed -n '/^Commands:/,/^$/p' |
        string replace --regex --filter '^  (\S+) +' '$1\t'
end

complete --command tracelane --erase
complete --command tracelane --condition 'string match --quiet -- "-*" (commandline -ct)' \
    --arguments '(__tracelane_options (commandline -opc)[1])'

complete --command tracelane-cli --erase
complete --command tracelane-cli --condition 'test (count (commandline -opc)) = 1' --no-files \
    --arguments '(__tracelane_commands (commandline -opc)[1])'
complete --command tracelane-cli --condition 'string match --quiet -- "-*" (commandline -ct)' \
    --arguments '(__tracelane_options (commandline -opc)[1..2])'
