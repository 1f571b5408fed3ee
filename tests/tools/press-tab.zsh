# usage: zsh -f press-tab.zsh FOLDER < LINES
# Types each line and a tab into a zsh that has the completions in FOLDER. The results go to the
# file "completed".
zmodload zsh/zpty || exit
cat >.zshrc <<END
fpath=(${(q)1} \$fpath)
autoload -U compinit && compinit -u -D
keep() { print -r -- "\$BUFFER" >>completed; BUFFER= }
zle -N keep
bindkey -e
bindkey '^G' keep
unsetopt auto_list beep
PS1=ready
END
zpty shell "ZDOTDIR=${(q)PWD} TERM=xterm zsh -d -i"
zpty -r shell seen '*ready*' || exit
while IFS= read -r line; do
	zpty -w -n shell "$line"$'\t\C-g'
done
zpty -w shell exit
zpty -r shell >/dev/null
exit 0
