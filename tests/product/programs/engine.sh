# A UCI engine that shuffles its knights, from the book's one opening. $1 names its fault.
while read -r line; do
    case $line in
    uci) printf '%s\n' 'id name Shuffler' 'option name Threads type spin default 4 min 1 max 8' \
        'option name Nerve (Endgame) type spin default 3 min 0 max 40' \
        'option name Style type combo default Very Dull var Very Dull var Dull' \
        'option name Debug Log type check default false' \
        'option name Net type string default small net.bin' uciok ;;
    setoption*) echo "$line" >> options; case $line in *Nerve*) nerve=${line##* } ;; esac ;;
    isready) echo readyok ;;
    position*) last=${line##* } ;;
    go*)
        echo "$line" >> searches
        echo "$line with nerve ${nerve:-3}" >> nerves
        case $1 in
        none) echo 'bestmove (none)'; continue ;;
        hasty) case $line in *depth*) ;; *) echo 'bestmove (none)'; continue ;; esac ;;
        illegal) echo 'bestmove e1e8'; continue ;;
        deaf) echo 'info depth 9 nodes 900000'; continue ;;
        counting) echo 'info depth 3 nodes 900' ;;
        lazy) echo 'info depth 1 nodes 20' ;;
        crash) echo 'out of memory' >&2; exit 1 ;;
        slow) sleep 0.3 ;;
        esac
        case $last in
        g1f3) echo bestmove g8f6 ;; g8f6) echo bestmove f3g1 ;;
        f3g1) echo bestmove f6g8 ;; *) echo bestmove g1f3 ;;
        esac ;;
    quit) exit ;;
    esac
done
